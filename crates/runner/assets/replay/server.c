/* Replays a compiled program. juez loads this library into it with LD_PRELOAD.
 *
 * Before the program's own code starts, `serve` takes the process over and forks one copy for each
 * request. A copy sees a clock and other sources of chance that depend only on its seed, and gets
 * its input a line at a time. `srand` and `rand` are left alone, so a program that forgets to seed
 * itself plays the same game every time, as it does for its author.
 *
 * src/replay/mod.rs describes the protocol, which server.py speaks too. */
#define _GNU_SOURCE
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#if defined(__x86_64__)
#define CALL_BUFFER(context) (context)->uc_mcontext.gregs[REG_RSI]
#define CALL_SIZE(context) (context)->uc_mcontext.gregs[REG_RDX]
#define CALL_RESULT(context) (context)->uc_mcontext.gregs[REG_RAX]
#elif defined(__aarch64__)
#define CALL_BUFFER(context) (context)->uc_mcontext.regs[1]
#define CALL_SIZE(context) (context)->uc_mcontext.regs[2]
#define CALL_RESULT(context) (context)->uc_mcontext.regs[0]
#else
#error "replay does not know where this processor keeps the arguments of a system call"
#endif

#define LINE_MARK "\0\036\0"
#define MOST_BYTES (256 * 1024)
#define SECOND 1000000000ULL

/* ---- Chance ---- */

static uint64_t entropy, nanoseconds, started;
static pid_t process_id = 2;

/* SplitMix64. */
static uint64_t draw(void) {
    uint64_t bits = entropy += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static void fix_chance(uint64_t seed) {
    entropy = seed;
    started = nanoseconds = 1600000000 * SECOND + draw() % (400000000 * SECOND);
    process_id = (pid_t)(2 + draw() % 4000000);
}

/* Every look at the clock finds it later, by `least` or more. So a loop that waits for the time to
 * change ends at once, and one that calls srand(time(NULL)) again and again gets somewhere. */
static uint64_t advance(uint64_t least) { return nanoseconds += least + draw() % (3 * least); }
static uint64_t now(void) { return advance(SECOND / 200); }

time_t time(time_t *out) {
    time_t seconds = (time_t)(advance(SECOND) / SECOND);
    if (out) *out = seconds;
    return seconds;
}

int clock_gettime(clockid_t which, struct timespec *out) {
    (void)which;
    uint64_t instant = now();
    *out = (struct timespec){(time_t)(instant / SECOND), (long)(instant % SECOND)};
    return 0;
}

int gettimeofday(struct timeval *restrict out, void *restrict zone) {
    (void)zone;
    uint64_t instant = now();
    *out = (struct timeval){(time_t)(instant / SECOND), (suseconds_t)(instant % SECOND / 1000)};
    return 0;
}

int ftime(struct timeb *out) {
    uint64_t instant = now();
    *out = (struct timeb){(time_t)(instant / SECOND), instant % SECOND / 1000000, 0, 0};
    return 0;
}

int timespec_get(struct timespec *out, int base) { return clock_gettime(0, out) + base; }
clock_t clock(void) { return (clock_t)((now() - started) / 1000); }
pid_t getpid(void) { return process_id; }

ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
    (void)flags;
    for (size_t i = 0; i < size; i++) ((unsigned char *)buffer)[i] = (unsigned char)draw();
    return (ssize_t)size;
}

int getentropy(void *buffer, size_t size) { return getrandom(buffer, size, 0) < 0; }
uint32_t arc4random(void) { return (uint32_t)draw(); }
uint32_t arc4random_uniform(uint32_t bound) { return bound ? (uint32_t)(draw() % bound) : 0; }

/* std::random_device, under its names in GCC's library and in clang's. */
unsigned _ZNSt13random_device9_M_getvalEv(void) { return (unsigned)draw(); }
unsigned _ZNSt3__113random_deviceclEv(void) { return (unsigned)draw(); }

/* ---- Waiting takes no time, and commands such as `clear` are not run ---- */

int nanosleep(const struct timespec *length, struct timespec *left) {
    (void)left;
    nanoseconds += (uint64_t)length->tv_sec * SECOND + (uint64_t)length->tv_nsec;
    return 0;
}

int usleep(useconds_t length) { return nanosleep(&(struct timespec){0, length * 1000L}, NULL); }
unsigned sleep(unsigned length) { return (unsigned)nanosleep(&(struct timespec){length, 0}, NULL); }
int system(const char *command) { return command == NULL; }

/* ---- Input ----
 *
 * System calls are made by number from here on, because a student's own function called `read`,
 * `write` or `wait` would take the place of the library's. */

static char input[MOST_BYTES];
static size_t input_size, input_read;

/* Stands in for read(0, buffer, size), and gives at most the rest of a line. */
static size_t read_line(char *buffer, size_t size) {
    if (input_read == 0 || input[input_read - 1] == '\n') {
        fflush(stdout);
        syscall(SYS_write, 1, LINE_MARK, sizeof LINE_MARK - 1);
        if (input_read == input_size) _exit(0);
        advance(SECOND); /* A person takes a while to type. */
    }
    size_t count = 0;
    while (count < size && input_read < input_size) {
        buffer[count] = input[input_read++];
        if (buffer[count++] == '\n') break;
    }
    return count;
}

static void on_read(int number, siginfo_t *information, void *registers) {
    (void)number, (void)information;
    ucontext_t *context = registers;
    CALL_RESULT(context) = read_line((char *)CALL_BUFFER(context), CALL_SIZE(context));
}

/* Has the kernel turn every read of stdin into a call of `on_read`. That catches scanf, cin and
 * all the rest alike, which no replaced function could. */
static int catch_reads(void) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, STDIN_FILENO, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    struct sigaction action = {.sa_sigaction = on_read, .sa_flags = SA_SIGINFO};
    return sigaction(SIGSYS, &action, NULL) == 0 &&
           prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &program) == 0;
}

/* ---- The server ---- */

/* Collects what `copy` prints to `pipe_end`, waits for it, and answers the request. */
static void report(pid_t copy, int pipe_end, FILE *answers) {
    static char output[MOST_BYTES];
    size_t size = 0;
    long count;
    while ((count = syscall(SYS_read, pipe_end, output + size, sizeof output - size)) > 0) {
        size += (size_t)count;
    }
    syscall(SYS_close, pipe_end); /* A copy that goes on printing now dies of SIGPIPE. */
    int status = 0;
    struct rusage usage = {0};
    syscall(SYS_wait4, copy, &status, 0, &usage);
    long microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                        usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    fprintf(answers, "%d %ld %zu\n", status, microseconds, size);
    fwrite(output, 1, size, answers);
    fflush(answers);
}

/* What the server left on the stack differs from one run to the next, and a variable that the
 * program forgets to initialise would find it. */
static void wipe_stack(void) {
    char stack[16 * 1024];
    explicit_bzero(stack, sizeof stack);
}

/* Returns only in the copies, each of which goes on to run the program. */
__attribute__((constructor)) static void serve(void) {
    unsetenv("LD_PRELOAD");
    FILE *requests = fdopen((int)syscall(SYS_dup, STDIN_FILENO), "r");
    FILE *answers = fdopen((int)syscall(SYS_dup, STDOUT_FILENO), "w");
    if (!requests || !answers || !freopen("/dev/null", "r", stdin) || !catch_reads()) _exit(1);

    unsigned long long seed;
    long limit;
    while (fscanf(requests, "%llu %ld %zu%*c", &seed, &limit, &input_size) == 3) {
        int ends[2];
        if (input_size > sizeof input || fread(input, 1, input_size, requests) != input_size) break;
        if (syscall(SYS_pipe2, ends, 0) != 0) break;
        pid_t copy = fork();
        if (copy < 0) break;
        if (copy == 0) {
            syscall(SYS_dup3, ends[1], STDOUT_FILENO, 0);
            syscall(SYS_dup3, ends[1], STDERR_FILENO, 0);
            int unused[] = {ends[0], ends[1], fileno(requests), fileno(answers)};
            for (int i = 0; i < 4; i++) syscall(SYS_close, unused[i]);
            struct itimerval timer = {.it_value = {limit / 1000000, limit % 1000000}};
            setitimer(ITIMER_PROF, &timer, NULL);
            fix_chance(seed);
            wipe_stack();
            return;
        }
        syscall(SYS_close, ends[1]);
        report(copy, ends[0], answers);
    }
    _exit(0);
}
