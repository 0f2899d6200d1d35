import msgpack
import pytest

from linkcable.protocol.framing import ProtocolError, VersionMismatch, encode, request_decoder
from linkcable.protocol.requests import VERSION, Hello, Move, Open, Pong, Say
from tests.server.fuzzing import framed


def decode(data):
    return list(request_decoder(4096).feed(data))


def test_a_frame_is_a_length_and_then_an_array_that_starts_with_a_name():
    assert encode(Move(1, 2, "a1")) == b"\0\0\0\x0b\x94\xa4move\x01\x02\xa2a1"


def test_messages_come_out_whole_wherever_the_bytes_are_cut():
    messages = [Hello(VERSION, "Zoë"), Pong(), Open("colony", {"size": 3}, "s" * 16)]
    data = b"".join(map(encode, messages))
    for cut in range(len(data)):
        decoder = request_decoder(4096)
        assert [*decoder.feed(data[:cut]), *decoder.feed(data[cut:])] == messages


def test_a_frame_over_the_cap_is_refused_from_its_length_alone():
    assert decode((4096).to_bytes(4)) == []
    with pytest.raises(ProtocolError, match="4097 bytes is over the limit of 4096"):
        decode((4097).to_bytes(4))


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xdb\xff\xff\xff\xff",
        b"\xdd\xff\xff\xff\xff",
        b"\x91" * 1000 + b"\0",
        b"\x91" * 4000 + b"\0",
        b"\x92\xa4pong" + b"\x91" * 4000 + b"\0",
        b"\x92\xa3say\xa1\xff",
        encode(Pong())[4:] + b"\0",
        msgpack.packb(["say", msgpack.Timestamp(1)]),
        msgpack.packb(["say", b"bytes"]),
        msgpack.packb(["move", 1, -1, "a1"]),
        msgpack.packb(["move", 1, float("nan"), "a1"]),
        msgpack.packb(["sit", "ABCDEF", "short"]),
        msgpack.packb(["welcome", 1, "a reply is no request"]),
    ],
    ids=lambda body: body[:12].hex(),
)
def test_what_is_not_a_request_is_a_protocol_error(body):
    with pytest.raises(ProtocolError):
        decode(framed(body))


def test_a_hello_of_another_version_is_recognised_whatever_its_shape():
    with pytest.raises(VersionMismatch, match="upgrade linkcable on the host"):
        decode(framed(msgpack.packb(["hello", VERSION + 1, {"name": "ann"}])))


def test_text_that_is_not_unicode_can_still_be_sent():
    assert decode(encode(Say("caf\udce9"))) == [Say("caf?")]
