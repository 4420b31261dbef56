//! Records the compiler's version, which `bench` reports beside its figures, and links the command to start quickly.

fn main() {
    let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let printed = std::process::Command::new(rustc).arg("--version").output().map(|run| run.stdout).unwrap_or_default();
    let printed = String::from_utf8_lossy(&printed);
    println!("cargo::rustc-env=LANEDOKU_RUSTC={}", printed.split(" (").next().unwrap_or_default().trim());
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux" && target("ENV") == "gnu" && !target("FEATURE").contains("crt-static") {
        // At a fixed address the loader has no pointers to patch, which takes longer than solving a small file.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
