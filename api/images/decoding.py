"""Reading an image's file. Its size is checked from its header, before any pixel is decoded."""

import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from domain.errors import Invalid, TooLarge
from domain.land.art import MAX_SIDE

MAX_FILE = 32 * 2**20
MAX_PIXELS = 36_000_000  # An A4 page at 600 dots to the inch.

_FORMATS = ("PNG", "JPEG", "WEBP")
# Each scan of a progressive JPEG is a pass over all of it. Real files have a dozen or so.
_MOST_SCANS = 500
# A PNG of the largest size, in the usual chunks of 8 KiB, takes some 16,000.
_MOST_READS = 200_000
_JPEG, _SCAN = b"\xff\xd8", b"\xff\xda"
_TOO_LARGE = f"An image may have at most {MAX_PIXELS:,} pixels, and {MAX_SIDE:,} on a side; scale it down."

# Pillow refuses at twice this, and sooner than we can: opening a WebP already sets its canvas aside.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2
# It also warns of damaged metadata, which is dropped anyway.
warnings.filterwarnings("ignore", module=r"PIL\.")


def decode_image(content: bytes) -> Image.Image:
    """Upright, in RGB over white, and without its metadata. Of an animation, the first frame."""
    try:
        image, orientation = _read(content)
        image = _flattened(image)
    except Image.DecompressionBombError:
        raise TooLarge(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Invalid("That file is not a PNG, JPEG or WebP image, or its start is damaged.") from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError):
        raise Invalid("That image is truncated or damaged; save it again.") from None
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    return image


class _FewReads(BytesIO):
    """Pillow steps through padding and empty chunks one read at a time, however many there are."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise TooLarge("That image is in far more pieces than any real one; save it again.")
        return super().read(size)


def _read(content: bytes) -> tuple[Image.Image, object]:
    with Image.open(_FewReads(content), formats=_FORMATS) as image:
        if max(image.size) > MAX_SIDE:
            raise TooLarge(_TOO_LARGE)
        if content.startswith(_JPEG) and content.count(_SCAN) > _MOST_SCANS:
            raise TooLarge(f"A JPEG may have at most {_MOST_SCANS} scans; save it again.")
        # A copy, since the opened one keeps the file and its decoder's buffers.
        return image.copy(), _orientation(image)


def _orientation(image: Image.Image) -> object:
    """Damaged metadata fails in many ways, and none of them spoils the pixels."""
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except Exception:
        return None


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Converting it as it is would clip every grey to white.
        return image.point(lambda grey: grey / 256).convert("L").convert("RGB")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper
