"""How fast linkcable is, beside its peers in the same run: `python -m bench.speed --help`.

parts/ has the measurements, load/ the one load generator that drives every server, and baselines/
the programs that linkcable is compared with. Needs Linux, two cores, npm and pyte.
"""
