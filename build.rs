//! Links the C++ library statically where there is an archive of it. Loading the shared one takes
//! longer than learning a small task.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let native =
        env::var("HOST") == env::var("TARGET") && env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    let compiler = env::var("CXX").unwrap_or("c++".into());
    let Some(found) =
        native.then(|| Command::new(compiler).arg("-print-file-name=libstdc++.a").output().ok()).flatten()
    else {
        return;
    };
    // `clingo-sys` asks for `-lstdc++`, and the linker takes the first folder that has one.
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    if fs::copy(String::from_utf8_lossy(&found.stdout).trim(), folder.join("libstdc++.a")).is_ok() {
        println!("cargo::rustc-link-search=native={}", folder.display());
    }
}
