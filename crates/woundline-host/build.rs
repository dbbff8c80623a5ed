//! Builds the shipped scenarios and creatures into the programs.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

fn list(root: &Path, folder: &str, found: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let path = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if root.join(&path).is_dir() {
            list(root, &path, found)?;
        } else if [".wl", ".toml", ".tmx", ".tsx", ".png", ".obj"]
            .iter()
            .any(|end| path.ends_with(end))
        {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let [here, out] = ["CARGO_MANIFEST_DIR", "OUT_DIR"]
        .map(|name| PathBuf::from(env::var_os(name).expect("Cargo sets it")));
    // The links in `shipped` take the files into a package. A checkout on Windows may lack links.
    let root = here.join(if here.join("shipped/scenarios").is_dir() { "shipped" } else { "../.." });
    let mut found = Vec::new();
    for folder in ["creatures", "scenarios"] {
        println!("cargo::rerun-if-changed={}", root.join(folder).display());
        list(&root, folder, &mut found)?;
    }
    found.sort();
    let rows: String = found
        .iter()
        .map(|path| format!("({path:?}, include_bytes!({:?})),\n", root.join(path)))
        .collect();
    fs::write(out.join("shipped.rs"), format!("&[{rows}]"))
}
