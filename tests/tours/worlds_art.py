"""An image, laid under a world's grid and taken away."""

from io import BytesIO

from PIL import Image

from tests.tours.hexes import MAP, at

ANCHORS = [{"hex": at(1, 1), "x": 12, "y": 12}, {"hex": at(5, 3), "x": 72, "y": 47}]


def file_of(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def sketch():
    return file_of(Image.radial_gradient("L").resize((84, 60)))


def upload_image(gm, content, **query):
    return gm.request("POST", "images", content=content, params=query).raise_for_status().json()


def tour(gm):
    image = upload_image(gm, sketch(), name="The Meres, in ink")["id"]
    gm.get("images")
    gm.get(f"images/{image}")
    gm.get(f"images/{image}/picture")
    world = gm.make_world("The inked Meres", map=gm.post("maps", MAP, name="The inked Meres")["id"])
    world.send("lay-art", image=image, anchors=ANCHORS)
    world.send("remove-art")
    world.post("undo")
