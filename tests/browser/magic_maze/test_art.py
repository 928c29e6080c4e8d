"""The drawings on the built-in tiles."""

from games import data
from games.rules.magic_maze.board import lay
from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.deal import begin, deal
from games.rules.magic_maze.view import view
from tests.browser.magic_maze.board import open_workbench
from tests.browser.magic_maze.devices import as_json

# The tiles on which two drawings paint the same pixel, on the smallest squares that have tags.
# A timed gate's clock belongs on its gate, so the two count as one drawing.
CROWDED_TILES = """async ([state, tiles]) => {
  const [{ drawingsOn }, { drawTag, ROOMY_SQUARE, tagsOf }] = await Promise.all(
    ["art/tile", "view/tags"].map(load),
  );
  const [size, side] = [ROOMY_SQUARE, 6 * ROOMY_SQUARE];
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const ctx = canvas.getContext("2d", { willReadFrequently: true });
  const lens = { size, locate: (at) => at.map((value) => (value + 0.5) * size) };
  const paintedBy = (draw, scale) => {
    ctx.resetTransform();
    ctx.clearRect(0, 0, side, side);
    ctx.setTransform(scale, 0, 0, scale, size, size);
    draw();
    const { data } = ctx.getImageData(0, 0, side, side);
    const pixels = [];
    for (let at = 3; at < data.length; at += 4) if (data[at] > 128) pixels.push(at);
    return pixels;
  };
  return tiles.filter((tile) => {
    const scene = { ...state, tiles: [tile], live_doors: tile.squares.map(({ at }) => at) };
    const drawings = drawingsOn(ctx, tile, scene).map((draw) => paintedBy(draw, size / 16));
    const tags = tagsOf(scene, 0).map((tag) => paintedBy(() => drawTag(ctx, lens, tag), 1));
    const barriers = drawings.splice(drawings.length - tile.barriers.length).map((pixels, n) => {
      const clock = tile.barriers[n].opens?.seconds ? tags.shift() : [];
      return [...new Set([...pixels, ...clock])];
    });
    const pixels = [...drawings, ...barriers, ...tags].flat();
    return new Set(pixels).size < pixels.length;
  }).map(({ id, turns }) => `${id} turned ${turns}`);
}"""


def test_no_drawing_on_a_built_in_tile_lies_on_another_however_it_is_turned(new_page):
    page = open_workbench(new_page())
    crowded = {}
    for name in data.TILE_SETS:
        tile_set = data.tile_set(name)
        state = view(begin(deal(levels_of(name)[0], tile_set, seats=4, seed=1)), None, 0)
        state["heroes"] = dict.fromkeys(state["heroes"])
        tiles = [lay(tile, (0, 0), turns) for tile in tile_set.tiles for turns in range(4)]
        crowded[name] = page.evaluate(CROWDED_TILES, as_json([state, tiles]))
    assert crowded == {name: [] for name in data.TILE_SETS}
