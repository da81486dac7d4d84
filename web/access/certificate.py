"""The table's own certificate for HTTPS: `certificate.pem` in the data folder, with its key."""

import logging
import ssl
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.storage.files import write_whole
from hardware.network import machine_name

FILE_NAME = "certificate.pem"
VALID_FROM, VALID_UNTIL = datetime(2019, 1, 1, tzinfo=UTC), datetime(2049, 12, 31, tzinfo=UTC)
"""Fixed, since a Pi may not know the date. Apple limits the life of certificates that begin after June 2019."""

log = logging.getLogger(__name__)


def tls_context(data: Path) -> ssl.SSLContext | None:
    """The certificate is made once and kept, so that a phone which has accepted it is not warned again.

    None if it cannot be stored: a full card must not take the plain pages away too.
    """
    path, context = data / FILE_NAME, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        try:
            context.load_cert_chain(path)
        except (FileNotFoundError, ssl.SSLError):
            write_whole(path, _self_signed())
            context.load_cert_chain(path)
    except OSError as error:
        log.warning("There is no HTTPS, and so no phone camera: %s cannot be used (%s).", path, error.strerror)
        return None
    return context


def _self_signed() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    hosts = ("localhost", f"{machine_name()}.local")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(VALID_FROM)
        .not_valid_after(VALID_UNTIL)
        .add_extension(x509.SubjectAlternativeName(x509.DNSName(host) for host in hosts if host.isascii()), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, SHA256())
    )
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + certificate.public_bytes(Encoding.PEM)
