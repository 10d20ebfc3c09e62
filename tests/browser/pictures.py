"""Draws the home screen's icons, and the faces for the preview pictures, from their SVG files."""

import io
import shutil

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.site import ROOT

IMAGES = ROOT / "static" / "img"
FACE_PIXELS, FACES = 120, 24


def draw(page, source, target, size, *, margin=0, background="transparent"):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    style = f"margin: {margin}px; background: {background}; line-height: 0"
    page.set_content(f'<body style="{style}">{(IMAGES / source).read_text()}</body>')
    picture = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    picture.quantize(128).save(target, optimize=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=path).new_page()
        faces = ROOT / "tables" / "review" / "previews" / "faces.png"
        draw(page, "faces.svg", faces, (FACES * FACE_PIXELS, FACE_PIXELS))
        for side in (180, 192, 512):
            # A phone may crop an icon to a circle of four fifths of its width.
            options = {"margin": side // 7, "background": "#0f3d2e"}
            draw(page, "icon.svg", IMAGES / f"icon-{side}.png", (side, side), **options)
