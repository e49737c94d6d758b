//! The raster module.
