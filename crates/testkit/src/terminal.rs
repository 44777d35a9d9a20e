//! A program on a real pseudo-terminal, as a person at a keyboard would run it.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};

use crate::golden::PATIENCE;

/// A running program, and all that its terminal has shown.
pub struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    shown: Vec<u8>,
    /// How much of [`Self::screen`] has been returned by [`Self::until`].
    seen: usize,
}

impl Terminal {
    /// Runs `command` with stdin, stdout and stderr on a new terminal that has colour.
    pub fn run(command: Command) -> Self {
        Self::run_with(command, |_| ())
    }

    /// The same, after `adjust` has changed the command's streams or environment.
    pub fn run_with(mut command: Command, adjust: impl FnOnce(&mut Command)) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = rustix::fs::open(&*name, flags, Mode::empty()).unwrap();
        let stream = || Stdio::from(device.try_clone().unwrap());
        command.stdin(stream()).stdout(stream()).stderr(stream());
        adjust(command.env("TERM", "xterm").env_remove("NO_COLOR"));
        // Ctrl-C reaches only a program whose controlling terminal this is, and that has not
        // inherited the deafness which a script gives to its background jobs.
        let take_control = move || {
            // SAFETY: the default action runs no code of ours.
            unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(&device)?)
        };
        // SAFETY: between fork and exec the closure makes three system calls, and takes no lock
        // and no memory.
        let child = unsafe { command.pre_exec(take_control) }.spawn().unwrap();
        // The output ends only when every copy of the device is closed.
        drop(command);

        let (mut display, (sender, output)) = (keyboard.try_clone().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            // Linux may report the end while the program's last bytes are still on their way. By
            // then they have all been written, so a second pass gets them.
            for _pass in 0..2 {
                while let Ok(count @ 1..) = display.read(&mut buffer)
                    && sender.send(buffer[..count].to_vec()).is_ok()
                {}
            }
        });
        Self { child, keyboard, output, shown: Vec::new(), seen: 0 }
    }

    /// Types `keys`.
    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for `text`, and gives what has been shown since the last wait, up to its end.
    pub fn until(&mut self, text: &str) -> String {
        loop {
            let screen = self.screen();
            if let Some(at) = screen[self.seen..].find(text) {
                let start = self.seen;
                self.seen += at + text.len();
                return screen[start..self.seen].to_owned();
            }
            assert!(self.receive(), "the program ended without showing {text:?}:\n{screen}");
        }
    }

    /// Waits for the end, checks that the terminal still echoes and edits lines, and gives the exit
    /// status and what has been shown since the last wait.
    pub fn finish(mut self) -> (ExitStatus, String) {
        while self.receive() {}
        let status = self.child.wait().unwrap();
        let sane = LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
        assert!(tcgetattr(&self.keyboard).unwrap().local_modes.contains(sane));
        (status, self.screen().split_off(self.seen))
    }

    fn screen(&self) -> String {
        String::from_utf8_lossy(&self.shown).replace("\r\n", "\n")
    }

    /// Takes more output, unless it has ended.
    fn receive(&mut self) -> bool {
        let received = self.output.recv_timeout(PATIENCE);
        assert!(received != Err(RecvTimeoutError::Timeout), "stuck at:\n{}", self.screen());
        received.map(|bytes| self.shown.extend(bytes)).is_ok()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // A test that fails must not leave its program running.
        let _ = self.child.kill();
    }
}
