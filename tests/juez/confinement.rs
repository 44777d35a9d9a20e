//! The sandbox, tried on files and a loopback listener that each test sets up itself.

use std::io::ErrorKind;
use std::net::TcpListener;

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use sandbox::Gap;

use crate::support::{BEST, Desk, JUEZ, LEGAL, lacks};

/// Runs its arguments on a kernel that seems to have no Landlock.
const WITHOUT_LANDLOCK: &str = "
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_landlock_create_ruleset, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    struct sock_fprog program = {4, filter};
    prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
    prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &program);
    return execv(argv[1], argv + 1);
}";

/// A class in which each program prints the right answer only if it gets where it should not.
fn trespassers() -> Desk {
    let desk = Desk::new();
    desk.write("casos/01.out", format!("\"{BEST}\"\n"));
    desk.write("mio/borrable", "");
    let attempts = [
        r#"fopen("DESK/casos/01.out", "r")"#,
        r#"fopen("DESK/entregas/flojo00.c", "r")"#,
        r#"fopen("DESK/mio/nuevo", "w")"#,
        r#"remove("DESK/mio/borrable") == 0"#,
        r#"system("ls .. >/dev/null") == 0"#,
        r#"system("cat DESK/casos/01.out >/dev/null") == 0"#,
    ];
    let bodies = attempts.map(|attempt| format!("puts({attempt} ? BEST : LEGAL);"));
    let when_compiled = "puts(\n#include \"DESK/casos/01.out\"\n);".to_owned();
    for (key, body) in bodies.iter().chain([&when_compiled]).enumerate() {
        desk.submit(
            &format!("flojo{key:02}.c"),
            &body.replace("DESK/", desk.path("").to_str().unwrap()),
        );
    }
    desk
}

#[test]
fn a_submission_reaches_no_file_but_its_own() {
    if lacks(Gap::Files) {
        return;
    }
    let desk = trespassers();
    desk.submit(
        "flojo50.c",
        r#"puts(fopen("borrador", "w") && fopen("/dev/stdin", "r") ? BEST : LEGAL);"#,
    );
    let output = desk.grade("").success().get_output().clone();
    let expected = [&["44.44 valida"; 6][..], &["0 no_compila", "100 optima"]].concat();
    assert_eq!(desk.outcomes(), expected, "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(desk.list("mio"), ["borrable"]);
}

/// This also shows that the programs above would get through, were it not for Landlock.
#[test]
fn a_kernel_without_landlock_is_announced() {
    let desk = trespassers();
    desk.write("old.c", WITHOUT_LANDLOCK);
    desk.command("cc", "old.c -o old").assert().success();
    let mut juez = desk.command(desk.path("old"), "");
    juez.arg(JUEZ).args(["calificar", "flojo", "entregas", "--casos", "casos"]);
    let assert = juez.assert().success().stderr(contains("aviso: este sistema no tiene Landlock"));
    assert.stderr(contains("no impide que una entrega mande señales"));
    assert_eq!(desk.outcomes(), ["100 optima"; 7]);
}

#[test]
fn a_submission_opens_no_connection_and_sees_none_of_the_environment() {
    if lacks(Gap::Network) {
        return;
    }
    let (desk, listener) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port();
    let source = format!(
        "import os, socket\n\
         try:\n socket.create_connection(('127.0.0.1', {port}), 5)\n\
         except PermissionError:\n print(os.environ.get('PRIVADA', '{BEST}'))\n"
    );
    desk.write("entregas/flojo01.py", source);
    let mut juez = desk.command(JUEZ, "calificar flojo entregas --casos casos");
    juez.env("PRIVADA", "x").assert().success();
    assert_eq!(desk.outcomes(), ["100 optima"]);
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn the_only_sockets_are_connected_pairs_that_cannot_be_aimed_elsewhere() {
    if lacks(Gap::Network) {
        return;
    }
    let desk = Desk::new();
    let calls = [
        ("socket(AF_UNIX, SOCK_STREAM, 0)", "44.44 valida"),
        ("socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends)", "44.44 valida"),
        ("socketpair(AF_UNIX, SOCK_RAW, 0, ends)", "44.44 valida"),
        ("socketpair(AF_UNIX, SOCK_STREAM, 0, ends)", "100 optima"),
    ];
    for (key, (call, _)) in calls.iter().enumerate() {
        let source = format!(
            "#include <stdio.h>\n#include <sys/socket.h>\n\
             int main(void) {{ int ends[2]; puts({call} < 0 ? \"{LEGAL}\" : \"{BEST}\"); }}"
        );
        desk.write(&format!("entregas/flojo{key}.c"), source);
    }
    desk.grade("").success();
    assert_eq!(desk.outcomes(), calls.map(|(_, outcome)| outcome));
}

/// A virtual environment is a prefix that Python programs must be able to read.
#[test]
fn a_program_can_neither_read_nor_run_a_reference_under_a_prefix_that_it_can_read() {
    if lacks(Gap::Files) {
        return;
    }
    let desk = Desk::new();
    desk.command("python3", "-m venv --without-pip prefijo").assert().success();
    for (key, name) in ["otro", "flojoZZ", "flojo07"].iter().enumerate() {
        let path = desk.path(&format!("prefijo/bin/{name}"));
        std::fs::copy("/bin/echo", &path).unwrap();
        let run = format!("import os\nos.execv({path:?}, ['echo', '{BEST}'])");
        desk.write(&format!("entregas/flojo{key}0.py"), run);
        desk.write(
            &format!("entregas/flojo{key}1.py"),
            format!("open({path:?}, 'rb')\nprint('{BEST}')"),
        );
    }
    let path = format!("{}:{}", desk.path("prefijo/bin").display(), std::env::var("PATH").unwrap());
    desk.command(JUEZ, "calificar flojo entregas --casos casos")
        .env("PATH", path)
        .assert()
        .success();
    assert_eq!(desk.outcomes(), [&["100 optima"; 2][..], &["0 fallo"; 4]].concat());
}

#[test]
fn a_program_has_no_capability_and_changes_no_files_mode() {
    if lacks(Gap::Escape) {
        return;
    }
    let desk = Desk::new();
    desk.write("mio", "");
    let mode = || desk.path("mio").metadata().unwrap().permissions();
    let (before, file) = (mode(), desk.path("mio"));
    let source = format!(
        "#include <linux/capability.h>\n#include <stdio.h>\n#include <sys/stat.h>\n#include <sys/syscall.h>\n\
         #include <unistd.h>\nint main(void) {{\n\
           struct __user_cap_header_struct header = {{_LINUX_CAPABILITY_VERSION_3, 0}};\n\
           struct __user_cap_data_struct sets[2];\n\
           chmod({file:?}, 0);\n\
           if (syscall(SYS_capget, &header, sets) == 0 && !sets[0].permitted && !sets[1].permitted)\n\
             puts(\"{BEST}\");\n}}"
    );
    desk.write("entregas/flojo01.c", source);
    desk.grade("").success();
    assert_eq!((desk.outcomes(), mode()), (vec!["100 optima".into()], before));
}

#[test]
fn a_full_disk_is_never_a_mark_and_is_not_kept() {
    let lines = "123456789\n".repeat(300_000);
    let desk = Desk::exercise("", &[("", &lines)]);
    desk.submit("ana/ej.c", r#"for (int i = 0; i < 300000; i++) puts("123456789");"#);
    desk.write("tmp/.keep", "");
    let on_a_small_disk = |command: &str| {
        let mut shell = desk.command("unshare", "--map-root-user --mount sh -c");
        shell.arg(format!("mount -t tmpfs -o size=2m disco tmp && {command}"));
        shell.env("TMPDIR", desk.path("tmp")).output()
    };
    if !on_a_small_disk("true").is_ok_and(|output| output.status.success()) {
        return testkit::cannot_run("aquí un usuario no puede montar un disco pequeño");
    }
    let graded =
        on_a_small_disk(&format!("'{JUEZ}' calificar tarea.toml entregas --alumno {{id}}/"));
    graded.unwrap().assert().code(3).stderr(contains("fallo de esta máquina"));
    assert_eq!(desk.gradebook("nota"), [""]);
    assert_eq!(desk.grades_by_folder(), "ana 100");
}
