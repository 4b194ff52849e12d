"""The self-signed certificate, without which no browser lets a page use the camera."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from feltwatch_referee.storage.folder import CERTIFICATE, new_private_file

_LASTS = timedelta(days=800)  # iOS refuses one that lasts over 825
_MARGIN = timedelta(days=2)  # for a phone's clock, and so that it never runs out during a night


def _new_certificate(addresses: Sequence[str]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Feltwatch")])
    names = x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address)) for address in addresses])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LASTS)
        .add_extension(names, critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private


def _is_valid_for(file: Path, address: str) -> bool:
    try:
        certificate = x509.load_pem_x509_certificate(pem := file.read_bytes())
        serialization.load_pem_private_key(pem, None)
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return False
    lasts = certificate.not_valid_after_utc - _MARGIN > datetime.now(UTC)
    return lasts and IPv4Address(address) in names.get_values_for_type(x509.IPAddress)


def certificate_file(folder: Path, addresses: Sequence[str]) -> Path:
    """The certificate and its key. It is kept while it names the first address, since a new one means a new warning."""
    addresses = [*addresses, "127.0.0.1"]
    if not _is_valid_for(file := folder / CERTIFICATE, addresses[0]):
        new_private_file(file).write_bytes(_new_certificate(addresses))
    return file
