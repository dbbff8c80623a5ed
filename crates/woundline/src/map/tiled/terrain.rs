//! Turns the cells of tile layers into choices of material.

use std::collections::BTreeMap;

use woundline_core::{
    Error, ErrorKind, Result,
    math::{IVec2, Vec2, ivec2},
};

use super::{
    cells, document::Source, files::Files, layers::Layer, palette::Palette, properties::Properties,
    tilesets::Tilesets,
};

pub(super) struct Painter<'a, 'f> {
    pub(super) source: &'a Source,
    pub(super) files: &'a mut Files<'f>,
    pub(super) tilesets: Tilesets,
    pub(super) palette: Palette,
    /// In pixels.
    pub(super) cell_size: Vec2,
    /// The choice for a tile of which only the map says anything.
    pub(super) fallback: u16,
    /// The map's corners in Tiled's cells.
    pub(super) bounds: [IVec2; 2],
    /// Row by row from the bottom.
    pub(super) cells: Vec<u16>,
}

/// What is known of one layer's tiles, by the first tile of their tileset.
#[derive(Default)]
struct Known {
    /// The choice before the tile has its say.
    inherited: BTreeMap<u32, u16>,
    /// The choice for each described tile, and for all others. `None` is decoration.
    tiles: BTreeMap<(u32, Option<u32>), Option<u16>>,
}

impl Painter<'_, '_> {
    /// Paints the layer with this index over those below it.
    pub(super) fn paint(&mut self, layers: &[Layer<'_>], index: usize) -> Result<()> {
        let (layer, [low, high], source) = (&layers[index], self.bounds, self.source);
        let (mut known, mut latest) = (Known::default(), (0, None));
        for block in &layer.blocks {
            let visit = |cell: u32, tile: u32| {
                if latest.0 != tile {
                    latest = (tile, self.choose(layers, index, tile, &mut known)?);
                }
                if let Some(choice) = latest.1 {
                    let at = block.corner
                        + ivec2(cell as i32 % block.size.x, cell as i32 / block.size.x);
                    self.cells[((high.y - 1 - at.y) * (high.x - low.x) + at.x - low.x) as usize] =
                        choice;
                }
                Ok(())
            };
            cells::decode(layer.element, block.holder, block.size.element_product() as u32, visit)
                .map_err(|error| source.blame(block.holder.line_of("encoding"), error))?;
        }
        if known.inherited.is_empty() {
            return Ok(());
        }
        let label = layer.element.label();
        if !layer.offset.abs().cmplt(Vec2::splat(0.5)).all() {
            let why = format!(
                "{label} is offset by half a tile or more; reset its offset, or mark it as `decoration`"
            );
            return Err(source.blame(layer.element.line, Error::new(ErrorKind::Unavailable, why)));
        }
        if layer.has_parallax {
            let why = format!(
                "{label} has parallax, but becomes terrain that stays in place; mark it as `decoration` if it is a backdrop"
            );
            self.files.warn(source, layer.element, why);
        }
        Ok(())
    }

    /// A tile's material is its own, or else that of its layer, its groups, its tileset or the map.
    fn choose(
        &mut self,
        layers: &[Layer<'_>],
        index: usize,
        number: u32,
        known: &mut Known,
    ) -> Result<Option<u16>> {
        let (first, tileset) = self.tilesets.find(number, self.files)?;
        let tile = tileset.tiles.get(&(number - first));
        let key = (first, tile.map(|_| number));
        if let Some(choice) = known.tiles.get(&key) {
            return Ok(*choice);
        }
        let own = tile
            .map(|tile| Properties::of(tile, &tileset.source, self.files))
            .transpose()?
            .unwrap_or_default();
        if own.decoration.or(tileset.properties.decoration) == Some(true) {
            return Ok(*known.tiles.entry(key).or_insert(None));
        }
        tileset.check_shape(tile, self.cell_size.into(), self.files);

        let mut choice = match known.inherited.get(&first) {
            Some(choice) => *choice,
            None => {
                let of_tileset = self.palette.choose(
                    (&tileset.source, &tileset.element),
                    &tileset.properties,
                    self.fallback,
                )?;
                let inside_out = std::iter::successors(Some(index), |index| layers[*index].group);
                let choice = Vec::from_iter(inside_out).into_iter().try_rfold(
                    of_tileset,
                    |otherwise, index| {
                        self.palette.choose(
                            (self.source, layers[index].element),
                            &layers[index].properties,
                            otherwise,
                        )
                    },
                )?;
                *known.inherited.entry(first).or_insert(choice)
            }
        };
        if let Some(tile) = tile {
            choice = self.palette.choose((&tileset.source, tile), &own, choice)?;
        }
        Ok(*known.tiles.entry(key).or_insert(Some(choice)))
    }
}
