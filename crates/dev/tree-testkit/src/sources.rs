//! Files and texts for a test.

use tempfile::TempDir;

/// A folder that holds one file, and the path of that file.
pub fn file_in_a_folder(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    (folder, path.to_str().unwrap().to_owned())
}

/// `text` with each old part, which must occur once, replaced by its new one.
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "`{old}` must occur once");
        text.replace(old, new)
    })
}
