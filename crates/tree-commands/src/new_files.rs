//! Writes a set of files without overwriting any.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use tree_core::tr;

use crate::failure::{Failure, shown};

/// Writes all the files into `folder`, or none of them.
pub(crate) fn write(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Failure> {
    let mut paths = files.iter().map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::Plain(tr!(
            "{name} already exists, so no file was written",
            name = shown(&taken)
        )));
    }
    fs::create_dir_all(folder).map_err(|error| Failure::Write(shown(folder), error))?;
    let mut created = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        let file = File::create_new(&path).inspect(|_| created.push(path.clone()));
        if let Err(error) = file.and_then(|mut file| file.write_all(bytes)) {
            created.iter().for_each(|ours| _ = fs::remove_file(ours));
            return Err(Failure::Write(shown(&path), error));
        }
    }
    Ok(())
}
