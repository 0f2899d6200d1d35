"""The host's key, and TLS on top of another transport."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from linkcable.protocol.trust import HOST_FILE, host_secret_of, key_of_pem
from linkcable.server.net.transport import Transport
from linkcable.server.storage.database import Database, StorageError
from linkcable.server.storage.flusher import sync


class HostKey:
    """A data folder's key and self-signed certificate, made on first hosting."""

    def __init__(self, db: Database) -> None:
        self._path = path = db.folder / HOST_FILE
        with db.explained(), db.folder_lock():
            if not path.exists():
                _write_new(path)
            text = path.read_text("ascii", "replace")
        try:
            self.key = key_of_pem(text)
            self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.context.load_cert_chain(path)
        except (ValueError, OSError):
            raise StorageError(
                f"{path} is damaged: restore it from a backup, or delete it to become a new host."
            ) from None
        self.secret = host_secret_of(text)
        self.context.minimum_version = ssl.TLSVersion.TLSv1_3
        self.context.num_tickets = 0


def _write_new(path: Path) -> None:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())  # browsers do not take Ed25519
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "linkcable")])
    start = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + timedelta(days=365 * 50))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("linkcable")]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (part := path.with_suffix(".part")).touch(mode=0o600)
    with part.open("wb") as file:
        file.write(key.private_bytes(pem, form, serialization.NoEncryption()))
        file.write(certificate.public_bytes(pem))
        file.flush()
        sync(file.fileno())
    part.replace(path)


class TlsTransport(Transport):
    def __init__(self, inner: Transport, context: ssl.SSLContext) -> None:
        self._inner, self.receiver, inner.receiver = inner, inner.receiver, self
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)

    def wants_data(self) -> bool:
        return self.receiver.wants_data()

    def receive(self, data: bytes) -> None:
        """Reading also does the handshake."""
        self._incoming.write(data)
        clear, ended = b"", not data
        try:
            while self._incoming.pending and not ended:
                clear += (record := self._tls.read(1 << 14))
                ended = not record
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            ended = True
        if self._outgoing.pending:
            self._inner.write(self._outgoing.read())
        if clear:
            self.receiver.receive(clear)
        if ended:
            self.receiver.receive(b"")

    def write(self, data: bytes) -> int:
        try:
            self._tls.write(data)
        except ssl.SSLError:
            return 0  # the link has ended, as the receiver is told
        return self._inner.write(self._outgoing.read())

    def end(self) -> None:
        with suppress(ssl.SSLError):
            self._tls.unwrap()
        self._inner.write(self._outgoing.read())
        self._inner.end()

    def close(self) -> None:
        self._inner.close()
