use crate::prelude::*;

/// A wall, floor or roof. It is drawn as its `mask` pulled up to its `height`, so a painted shape
/// becomes walls, and its `sprite` is the texture. A map makes it fill its cell.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Block {}

impl Object for Block {
    fn setup(block: &mut Setup) {
        block.sprite("block").mask_box(16, 16).solid().scenery().fills_cell();
    }
}
