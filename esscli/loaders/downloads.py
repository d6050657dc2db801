"""The examples' files: where each is published, and how it gets here."""

import os
from dataclasses import dataclass
from pathlib import Path

lazy import pooch

from esscli.core import progress
from esscli.core.errors import InputError
from esscli.loaders.source import open_file

HOST = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Pin:
    """A file in a public GitHub repository, at one commit."""

    repository: str
    commit: str
    folder: str
    sha256: str


PINS = {
    "DIP20101010.txt": Pin(
        "PIPIKAI/Protein-prediction",
        "b3ac1052d040118be9d0176539a6953b327e39aa",
        "",
        "8ee459b91213b12e7547667408424c7995ffb2beef9c32a686462a8ae8d41524",
    ),
    "Essential.txt": Pin(
        "zgbkny/CB",
        "a9a312bda6f00bd78d8c1578fab5d63c21e331f0",
        "",
        "255d607e3fc22a9b9323804f979a2b7209c3ed13377b0df9a5c3ba058d205546",
    ),
    "KroganExt.txt": Pin(
        "YSHebron/scl-bioinfo",
        "f972e12ddb55024bffebe14b4b78fafa1c24eab5",
        "data/Yeast/KroganExt",
        "48beb762a4e97c45b6ccbe6a7ee06b1598fe41ef3e8676cd8532cd4939c84179",
    ),
    "SC_net.txt": Pin(
        "zgbkny/CB",
        "a9a312bda6f00bd78d8c1578fab5d63c21e331f0",
        "",
        "8c6fb826e574043b2dac75498337b2caaac465fb418e69c5408e9b42f484993b",
    ),
    "SGD_features.tab": Pin(
        "hyginn/ABC-units",
        "5efdc7cdbf2563c89fd91c344634eefbe7cae14d",
        "data",
        "2c1436cafeee2466f044d045e76a1661c800cfe135195c0639288e8165f40fa7",
    ),
    "complexes_CYC.txt": Pin(
        "avancayetano/cs199-bioinformatics",
        "27214592cc3bd26fb1e74305abd699f79ed36ceb",
        "data/swc",
        "e30320bee18a49a8e67cd67f5c40114cdfe8115cf5080045794f57d94ea5b652",
    ),
    "filtered_GE_matrix.csv": Pin(
        "Imiloin/CenProteo",
        "a246b583d0c58b521d318d477db378c44f58075c",
        "data",
        "0a759c322135acd8b31a5ee49c41e5e3cc5f075f7fa81a0ede397cbe96f78435",
    ),
    "gene_express_data.txt": Pin(
        "PIPIKAI/Protein-prediction",
        "b3ac1052d040118be9d0176539a6953b327e39aa",
        "",
        "391ba633a2b85c82f0d94f53034983dcb452c4fc365d9686ba7e4abd08b094bd",
    ),
    "go_slim_mapping.tab": Pin(
        "Bio724D/Bio724D_2023_2024",
        "5f6b00cf8918982a8fcd360a3c358ccf9f9851e2",
        "data",
        "f2e4c009cbace63e3307e60ff43ad34c13626b6a3b58439d54439f93496bc257",
    ),
    "protein_allorthology.txt": Pin(
        "weiba/FDP",
        "b0741bd1c7cb30d2ee36c6220d35f6e1598f0123",
        "",
        "19ea0cfa4a4abf3525c9b34fbf9927d402ddebd54c78180133722865325bc290",
    ),
    "subnet_SC_net.zip": Pin(
        "weiba/FDP",
        "b0741bd1c7cb30d2ee36c6220d35f6e1598f0123",
        "",
        "bb4b160c320838720bf8dd39ba0667c47f787923a5088616979f2fefa4e8f651",
    ),
}


def fetch(name: str, cache: Path) -> Path:
    """A pinned file, verified: from the folder `ESSCLI_DATA`, or downloaded once to `cache`."""
    pin = PINS[name]
    if folder := os.environ.get("ESSCLI_DATA"):
        places = [Path(folder).expanduser() / inner / name for inner in ("", "yeast")]
        path = next((place for place in places if place.is_file()), None)
        if path is None:
            raise InputError(
                f"ESSCLI_DATA is {folder}, which has no {name}. Unset it to download the file."
            )
        if open_file(path).sha256 != pin.sha256:
            raise InputError(
                f"{path} is not the example's file: its SHA-256 checksum differs. "
                "Replace it, or unset ESSCLI_DATA to download it."
            )
        return path
    path = cache / "examples" / name
    if not (path.is_file() and open_file(path).sha256 == pin.sha256):
        _download(
            "/".join(filter(None, (HOST, pin.repository, pin.commit, pin.folder, name))), pin, path
        )
    return path


def _download(url: str, pin: Pin, path: Path) -> None:
    pooch.get_logger().setLevel("WARNING")
    try:
        with progress.step(f"Downloading {path.name}"):
            pooch.retrieve(url, f"sha256:{pin.sha256}", path.name, path.parent)
    except (OSError, ValueError) as error:
        cause = (
            "its checksum is not the pinned one" if "SHA256" in str(error) else type(error).__name__
        )
        raise InputError(
            f"Cannot download {url} ({cause}). Check the connection, or set ESSCLI_DATA to a "
            "folder that holds the example's files. The synthetic example needs no download."
        ) from error
