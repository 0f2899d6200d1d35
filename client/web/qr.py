"""A link as a QR code."""

from functools import lru_cache
from itertools import groupby


@lru_cache(maxsize=64)
def qr_code(link: str) -> tuple[int, str]:
    """Its side in modules, and an SVG path whose stroke covers the dark ones."""
    import segno

    rows, path = segno.make_qr(link, mask=0).matrix, ""
    for y, row in enumerate(rows):
        runs = (
            f"h{len(list(run))}" if dark else f"m{len(list(run))} 0" for dark, run in groupby(row)
        )
        path += f"M0 {y}.5{''.join(runs)}"
    return len(rows), path
