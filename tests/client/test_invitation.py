import pytest
import zxingcpp


@pytest.mark.parametrize("colours", [{}, {"NO_COLOR": "1"}])
def test_the_qr_code_of_an_80x24_terminal_reads_on_light_and_on_dark(host, colours):
    ann, address = host("checkers --private", **colours)
    link = ann.expect(rf"http://{address}/t/\w{{6}}")[0]
    ann.expect("█▀▀▀▀▀█")
    for ink, paper in ("000000", "ffffff"), ("d0d0d0", "121212"):
        assert [each.text for each in zxingcpp.read_barcodes(ann.picture(ink, paper))] == [link]
