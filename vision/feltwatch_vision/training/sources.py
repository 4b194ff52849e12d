"""The Debian card sheets and fonts that the shipped models were trained on."""

from pathlib import Path

_SHEETS = (
    "anglo", "anglo_bitmap", "anglo_modern", "anglo_poker", "atlasnye",
    "neoclassical", "ornamental", "plastic", "simplistic", "tigullio", "bellot", "dondorf", "paris",
)  # fmt: skip
_FONTS = (
    "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf",
    "Liberation*-Regular.ttf", "Liberation*-Bold.ttf", "FreeSerif.ttf", "FreeSerifBold.ttf", "FreeSans.ttf",
    "FreeMono.ttf", "FreeMonoBold.ttf", "texgyre[abhpst]*-regular.otf", "texgyre[abchpst]*-bold.otf",
    "RobotoSlab-[BLR]*.otf", "RobotoCondensed-Regular.ttf", "RobotoCondensed-Bold.ttf", "RobotoCondensed-Light.ttf",
    "OpenSans-CondBold.ttf", "OpenSans-Regular.ttf", "Lato-Medium.ttf", "Lato-Black.ttf", "LinLibertine_R.otf",
    "LinLibertine_RB.otf", "LinBiolinum_RB.otf", "OldStandard-Regular.ttf", "OldStandard-Bold.ttf",
    "Caladea-Regular.ttf", "Caladea-Bold.ttf", "Carlito-Bold.ttf", "CharisSIL-Regular.ttf", "CharisSIL-Bold.ttf",
    "Symbola*.ttf", "NotoSerif-Bold.ttf", "NotoSerifDisplay-Bold.ttf", "NotoSansSymbols2-Regular.ttf",
    "Inter-SemiBold.otf", "Quicksand-Bold.ttf", "PTF55F.ttf", "PTF75F.ttf", "PTM75F.ttf", "PTN77F.ttf",
)  # fmt: skip


def installed_sheets() -> list[Path]:
    paths = (Path("/usr/share/aisleriot/cards") / f"{name}.svgz" for name in _SHEETS)
    return [path for path in paths if path.exists()]


def installed_fonts() -> list[Path]:
    roots = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"))
    by_name = {path.name: path for root in roots for pattern in _FONTS for path in root.rglob(pattern)}
    return [by_name[name] for name in sorted(by_name)]


def installed_themes() -> list[Path]:
    """KDE's decks, for their backs, but for two whose backs cannot be drawn alone."""
    themes = sorted(Path("/usr/share/carddecks").glob("svg-*/*.svgz"))
    return [theme for theme in themes if theme.parent.name not in ("svg-konqi-modern", "svg-xskat-french")]


def installed_photos() -> list[Path]:
    return sorted(Path("/usr/share/backgrounds/mate/nature").glob("*.jpg"))


def installed_scenery() -> list[Path]:
    """Wallpapers, and OpenCV's sample pictures, which have rooms and everyday things in them."""
    patterns = ("backgrounds/*.jpg", "wallpapers/*/contents/images/2560x1600.jpg", "doc/opencv-doc/examples/data/*.jpg")
    return sorted(file for pattern in patterns for file in Path("/usr/share").glob(pattern))


def installed_cutouts() -> list[Path]:
    return sorted(Path("/usr/share/tuxpaint/stamps").rglob("*.png"))
