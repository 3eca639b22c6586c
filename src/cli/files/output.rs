//! What an output's path stands for, and how a file is replaced.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::interrupt::Deferral;

/// As many links as Linux follows.
const LINKS: usize = 40;

pub enum Output {
    Stdout,
    Stderr,
    /// A device, a pipe or a file that someone has open. It is written where it stands.
    Stream(File),
    /// A file to make or to replace, past all links.
    File(PathBuf, Option<Metadata>),
}

impl Output {
    pub fn open(path: &Path) -> io::Result<Self> {
        if super::is_standard(path) {
            return Ok(Self::Stdout);
        }
        let mut target = std::path::absolute(path)?;
        for _ in 0..LINKS {
            let own = match fs::symlink_metadata(&target) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Self::File(target, None)),
                own => own?,
            };
            if system::is_descriptor(&own) || !(own.is_file() || own.is_symlink()) {
                let stream = || File::options().append(true).open(&target).map(Self::Stream);
                return system::standard_stream(&target).map_or_else(stream, Ok);
            }
            if own.is_file() {
                return Ok(Self::File(target, Some(own)));
            }
            target = target.with_file_name("").join(fs::read_link(&target)?);
        }
        Err(io::Error::other("too many levels of links"))
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
            Self::Stream(file) => file.is_terminal(),
            Self::File(..) => false,
        }
    }

    pub fn write(self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self {
            Self::Stdout => contents(&mut io::stdout().lock()),
            Self::Stderr => contents(&mut io::stderr().lock()),
            Self::Stream(mut file) => contents(&mut file),
            Self::File(path, old) => replace(&path, old, contents),
        }
    }
}

/// Writes a new file beside the old one, and renames it over that.
fn replace(
    path: &Path,
    old: Option<Metadata>,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let deferral = Deferral::begin();
    stop_if_interrupted(&deferral)?;
    let create = |path: &Path| File::create_new(path);
    let file = tempfile::Builder::new().prefix(".dxmeta").make_in(path.parent().unwrap_or(path), create)?;
    if let Some(old) = old {
        system::keep_owner(file.as_file(), &old);
        file.as_file().set_permissions(old.permissions())?;
    }
    contents(&mut Interruptible(file.as_file(), &deferral))?;
    stop_if_interrupted(&deferral)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn stop_if_interrupted(deferral: &Deferral) -> io::Result<()> {
    if deferral.is_interrupted() { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

struct Interruptible<'a>(&'a File, &'a Deferral);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        stop_if_interrupted(self.1).and_then(|()| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(unix)]
mod system {
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::{MetadataExt, fchown};

    use super::*;

    /// Whether it lives on the file system that lists open files. Where that is only a folder of
    /// `/dev`, its entries are devices.
    pub fn is_descriptor(entry: &Metadata) -> bool {
        let device = |folder| fs::metadata(folder).ok().map(|it| it.dev());
        ["/dev/fd", "/proc/self/fd"]
            .into_iter()
            .any(|it| device(it) == Some(entry.dev()) && device(it) != device("/dev"))
    }

    /// Opening one of our own streams again would lose its position, and fails for a socket.
    pub fn standard_stream(path: &Path) -> Option<Output> {
        let wanted = fs::metadata(path).ok()?;
        let is_it = |stream: BorrowedFd| {
            let own = stream.try_clone_to_owned().and_then(|it| File::from(it).metadata());
            own.is_ok_and(|own| (own.dev(), own.ino()) == (wanted.dev(), wanted.ino()))
        };
        let stderr = || is_it(io::stderr().as_fd()).then_some(Output::Stderr);
        is_it(io::stdout().as_fd()).then_some(Output::Stdout).or_else(stderr)
    }

    /// Only root may give a file away, but anyone may keep a group that they are in.
    pub fn keep_owner(file: &File, old: &Metadata) {
        _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
}

#[cfg(not(unix))]
mod system {
    use super::*;

    pub fn is_descriptor(_: &Metadata) -> bool {
        false
    }

    pub fn standard_stream(_: &Path) -> Option<Output> {
        None
    }

    pub fn keep_owner(_: &File, _: &Metadata) {}
}
