//! The PDB files that `dxc -Fd` writes, each of which has a container as one of its streams.

use std::io;

use pdb2::{PDB, Source, SourceSlice, SourceView, StreamIndex};

use crate::diagnostic::{ErrorKind, Result, Span, error};

pub const MAGIC: &[u8] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS";
const CONTAINER_STREAM: StreamIndex = StreamIndex(5);

pub fn container(pdb: &[u8]) -> Result<Vec<u8>> {
    match PDB::open(File(pdb)).and_then(|mut pdb| pdb.raw_stream(CONTAINER_STREAM)) {
        Ok(Some(stream)) if stream.starts_with(&super::MAGIC) => Ok(stream.to_vec()),
        Ok(_) | Err(pdb2::Error::StreamNotFound(_)) => {
            Err(error(Span::at(0), "this PDB holds no DXContainer, so it is not a shader's")
                .kind(ErrorKind::WrongInput))
        }
        Err(fault) => Err(error(Span::at(0), format!("this PDB is damaged: {fault}")).kind(ErrorKind::Malformed)),
    }
}

/// The crate's own source allocates whatever size a stream claims; this one no more than the file has.
#[derive(Debug)]
struct File<'a>(&'a [u8]);

#[derive(Debug)]
struct Pages(Vec<u8>);

impl<'s> Source<'s> for File<'s> {
    fn view(&mut self, slices: &[SourceSlice]) -> io::Result<Box<dyn SourceView<'s> + Send + Sync>> {
        let mut bytes = Vec::new();
        for &SourceSlice { offset, size } in slices {
            let page = usize::try_from(offset).ok().and_then(|start| self.0.get(start..)?.get(..size));
            let page = page.filter(|_| bytes.len() + size <= self.0.len());
            bytes.extend_from_slice(page.ok_or_else(|| io::Error::other("a stream runs past the end of the file"))?);
        }
        Ok(Box::new(Pages(bytes)))
    }
}

impl SourceView<'_> for Pages {
    fn as_slice(&self) -> &[u8] {
        &self.0
    }
}
