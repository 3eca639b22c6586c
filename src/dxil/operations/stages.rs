//! The bits of the sets of stages to which operations are confined.

use crate::dxil::Stage;

pub const PIXEL: u32 = 1 << Stage::Pixel as u32;
pub const VERTEX: u32 = 1 << Stage::Vertex as u32;
pub const GEOMETRY: u32 = 1 << Stage::Geometry as u32;
pub const HULL: u32 = 1 << Stage::Hull as u32;
pub const DOMAIN: u32 = 1 << Stage::Domain as u32;
pub const COMPUTE: u32 = 1 << Stage::Compute as u32;
pub const LIBRARY: u32 = 1 << Stage::Library as u32;
pub const RAY_GENERATION: u32 = 1 << Stage::RayGeneration as u32;
pub const INTERSECTION: u32 = 1 << Stage::Intersection as u32;
pub const ANY_HIT: u32 = 1 << Stage::AnyHit as u32;
pub const CLOSEST_HIT: u32 = 1 << Stage::ClosestHit as u32;
pub const MISS: u32 = 1 << Stage::Miss as u32;
pub const CALLABLE: u32 = 1 << Stage::Callable as u32;
pub const MESH: u32 = 1 << Stage::Mesh as u32;
pub const AMPLIFICATION: u32 = 1 << Stage::Amplification as u32;
pub const NODE: u32 = 1 << Stage::Node as u32;

pub const ALL: u32 = 2 * NODE - 1;
/// Those that run in thread groups.
pub const GROUPS: u32 = COMPUTE | MESH | AMPLIFICATION | NODE;
/// Those whose threads can form quads, and so take derivatives.
pub const QUADS: u32 = GROUPS | PIXEL | LIBRARY;
/// Those that belong to a view.
pub const GRAPHICS: u32 = VERTEX | HULL | DOMAIN | GEOMETRY | PIXEL | MESH;
/// Those of a hit group.
pub const HIT: u32 = LIBRARY | INTERSECTION | ANY_HIT | CLOSEST_HIT;
/// Those that can trace a ray.
pub const TRACING: u32 = LIBRARY | RAY_GENERATION | CLOSEST_HIT | MISS;
/// Those of a raytracing pipeline.
pub const RAYS: u32 = HIT | TRACING | CALLABLE;
