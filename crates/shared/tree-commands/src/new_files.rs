//! Writes a set of files without overwriting any.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tree_core::tr;

use crate::error::{CommandError, shown};

/// Writes all the files into `folder`, which is made if need be, or none of them.
pub fn write(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), CommandError> {
    fs::create_dir_all(folder).map_err(|error| CommandError::Write(shown(folder), error))?;
    write_all(&Vec::from_iter(
        files
            .iter()
            .map(|(name, bytes)| (folder.join(name), &bytes[..])),
    ))
}

/// The error for a file that is there already.
pub fn name_is_taken(path: &Path) -> CommandError {
    CommandError::Plain(tr!(
        "{name} already exists, so no file was written",
        name = shown(path)
    ))
}

/// Writes all the files, or none of them.
pub(crate) fn write_all(files: &[(PathBuf, &[u8])]) -> Result<(), CommandError> {
    if let Some((taken, _)) = files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        return Err(name_is_taken(taken));
    }
    let mut created = Vec::new();
    for (path, bytes) in files {
        let file = File::create_new(path).inspect(|_| created.push(path));
        if let Err(error) = file.and_then(|mut file| file.write_all(bytes)) {
            created.iter().for_each(|ours| _ = fs::remove_file(ours));
            return Err(CommandError::Write(shown(path), error));
        }
    }
    Ok(())
}
