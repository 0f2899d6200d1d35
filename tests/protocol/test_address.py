import pytest

from linkcable.engine.errors import Unreadable
from linkcable.protocol.address import Address
from linkcable.protocol.codes import code_of, read_code


@pytest.mark.parametrize(
    ("text", "address", "typed"),
    [
        (" den.local ", Address("den.local", 9700), "den.local"),
        ("10.0.0.7:81", Address("10.0.0.7", 81), "10.0.0.7:81"),
        ("[fe80::1%eth0]:81", Address("fe80::1%eth0", 81), '"[fe80::1%eth0]:81"'),
        ("::1", Address("::1", 9700), "::1"),
    ],
)
def test_an_address_is_read_and_written_back(text, address, typed):
    assert Address.read(text) == Address.read(str(address)) == address
    assert address.typed == typed


@pytest.mark.parametrize("text", ["", "a b", "den:0", "den:65536", "den:x", "[::1", "http://den"])
def test_what_is_no_address_says_what_one_looks_like(text):
    with pytest.raises(Unreadable, match="host:port"):
        Address.read(text)


def test_a_code_may_be_typed_in_any_case_and_with_spaces():
    code = code_of("s" * 16)
    assert read_code(f" {code[:3].lower()} {code[3:]}") == code != code_of("t" * 16)
