//! The digest in a container's header, without which D3D12 refuses a shader.
//!
//! It is MD5's compression function with another padding, over all that follows the digest. The
//! HLSL specification's proposal INF-0004 describes it.

use std::ops::Range;

use strum::Display;

use crate::diagnostic::{Diagnostics, ErrorKind, Span, error};

/// Where the digest is.
pub const PLACE: Range<usize> = 4..20;
const BLOCK: usize = 64;
const MD5_START: [u32; 4] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];

/// What the digest in a container's header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum DigestState {
    /// It is zero.
    Unsigned,
    /// It matches the contents.
    Signed,
    /// It matches the contents, in the variant with which the debug layer signs what it instruments.
    Debug,
    /// Sixteen bytes of 1, which tell the runtime to skip its check.
    Bypass,
    /// Sixteen bytes of 2, with which DXC marks a preview shader model.
    Preview,
    /// It matches nothing: the container was changed after it was signed.
    Wrong,
}

impl DigestState {
    /// Whether the digest matches the contents.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Signed | Self::Debug)
    }
}

/// `container` must have a whole header.
pub fn state(container: &[u8]) -> DigestState {
    match &container[PLACE] {
        stated if stated == [0; 16] => DigestState::Unsigned,
        stated if stated == [1; 16] => DigestState::Bypass,
        stated if stated == [2; 16] => DigestState::Preview,
        stated if stated == compute(container, DigestState::Signed) => DigestState::Signed,
        stated if stated == compute(container, DigestState::Debug) => DigestState::Debug,
        _ => DigestState::Wrong,
    }
}

/// Makes the digest match again, if `state` is one that does.
pub fn renew(container: &mut [u8], state: DigestState) {
    if state.is_signed() {
        let digest = compute(container, state);
        container[PLACE].copy_from_slice(&digest);
    }
}

fn compute(container: &[u8], variant: DigestState) -> [u8; 16] {
    let data = &container[PLACE.end..];
    let (blocks, rest) = data.as_chunks::<BLOCK>();
    let mut state = MD5_START;
    md5::block_api::compress(&mut state, blocks);

    // The last block begins and ends with the length. What is left over goes between, if it fits.
    let (mut tail, length) = ([[0; BLOCK]; 2], data.len() as u32);
    let (first, start) = if rest.len() < BLOCK - 8 { (1, 4) } else { (0, 0) };
    tail[first][start..][..rest.len()].copy_from_slice(rest);
    tail[first][start + rest.len()] = 0x80;
    let (opening, closing) = match variant {
        DigestState::Debug => (length << 4 | 0xF, length << 2 | 1 << 28),
        _ => (length << 3, length << 1 | 1),
    };
    tail[1][..4].copy_from_slice(&opening.to_le_bytes());
    tail[1][BLOCK - 4..].copy_from_slice(&closing.to_le_bytes());
    md5::block_api::compress(&mut state, &tail[first..]);
    zerocopy::transmute!(state.map(u32::to_le_bytes))
}

#[cold]
pub fn mismatch() -> Diagnostics {
    error(Span::at(PLACE.start), "the digest does not match the container, so D3D12 will refuse it")
        .help("the container was damaged, or changed after it was signed; `dxmeta sign` signs it anew")
        .kind(ErrorKind::Digest)
}
