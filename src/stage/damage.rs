//! Which parts of the image a new frame changes, and the cheapest order to paint them in.

use std::hash::BuildHasher;

use bevy::platform::hash::FixedHasher;

use super::{
    Area,
    quads::{Brush, Quad},
};

// Both are even, so that no cell splits a block of a video's subsampled colour.
const CELL_WIDTH_PX: i32 = 64;
const CELL_HEIGHT_PX: i32 = 32;

/// A grid over the image. Each cell has a hash of the quads that were last painted in it.
pub struct Grid {
    image: Area,
    columns: usize,
    hashes: Vec<Option<u64>>,
}

impl Grid {
    /// A grid in which nothing has been painted.
    pub fn new(size_px: [u32; 2]) -> Self {
        let columns = size_px[0].div_ceil(CELL_WIDTH_PX as u32) as usize;
        let rows = size_px[1].div_ceil(CELL_HEIGHT_PX as u32) as usize;
        Self { image: Area::of_size(size_px), columns, hashes: vec![None; columns * rows] }
    }

    /// The index of each cell that `area` touches, with the part of `area` in it.
    fn cells_under(&self, area: Area) -> impl Iterator<Item = (usize, Area)> + use<> {
        let columns = self.columns;
        (area.top / CELL_HEIGHT_PX..=(area.bottom - 1) / CELL_HEIGHT_PX).flat_map(move |row| {
            (area.left / CELL_WIDTH_PX..=(area.right - 1) / CELL_WIDTH_PX).map(move |column| {
                let part = Area {
                    left: area.left.max(column * CELL_WIDTH_PX),
                    top: area.top.max(row * CELL_HEIGHT_PX),
                    right: area.right.min((column + 1) * CELL_WIDTH_PX),
                    bottom: area.bottom.min((row + 1) * CELL_HEIGHT_PX),
                };
                (row as usize * columns + column as usize, part)
            })
        })
    }

    /// Remembers `quads`, and gives disjoint areas that hold all that differs from the last ones.
    pub fn damage_by(&mut self, quads: &[Quad]) -> Vec<Area> {
        let mut hashes = vec![None; self.hashes.len()];
        for quad in quads {
            let look = FixedHasher.hash_one((quad.brush, bytemuck::bytes_of(&quad.paint)));
            for (cell, part) in self.cells_under(quad.area) {
                let under = if quad.brush == Brush::Opaque && is_whole_cell(part) {
                    None
                } else {
                    hashes[cell]
                };
                hashes[cell] = Some(FixedHasher.hash_one((under, look, part)));
            }
        }
        let mut runs: Vec<Area> = Vec::new();
        for (_, part) in
            self.cells_under(self.image).filter(|(cell, _)| hashes[*cell] != self.hashes[*cell])
        {
            match runs.last_mut() {
                Some(run) if (run.top, run.right) == (part.top, part.left) => {
                    run.right = part.right
                }
                _ => runs.push(part),
            }
        }
        self.hashes = hashes;
        let mut areas: Vec<Area> = Vec::new();
        for run in runs {
            if !areas.iter_mut().rev().any(|area| area.absorb(run)) {
                areas.push(run);
            }
        }
        areas
    }

    /// The parts of `quads` within `damage`, gathered into long runs of one brush. Quads that share
    /// a cell keep their order.
    pub fn repairs(&self, quads: &[Quad], damage: &[Area]) -> Vec<Quad> {
        // Layer n is painted with brush n modulo the number of brushes.
        let brushes = Brush::ALL.len();
        let mut top_layers = vec![0; self.hashes.len()];
        let mut layered = Vec::new();
        for quad in quads {
            for area in damage.iter().filter_map(|damaged| quad.area.within(*damaged)) {
                let under = self.cells_under(area).map(|(cell, _)| top_layers[cell]).max();
                let under = under.unwrap_or(0);
                let layer = under + (quad.brush as usize + brushes - under % brushes) % brushes;
                self.cells_under(area).for_each(|(cell, _)| top_layers[cell] = layer);
                layered.push((layer, Quad { area, ..*quad }));
            }
        }
        layered.sort_by_key(|(layer, _)| *layer);
        layered.into_iter().map(|(_, quad)| quad).collect()
    }
}

fn is_whole_cell(part: Area) -> bool {
    (part.right - part.left, part.bottom - part.top) == (CELL_WIDTH_PX, CELL_HEIGHT_PX)
}
