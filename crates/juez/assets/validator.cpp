// Judges an answer by the rules of `juez verificar`. It is C++11, which omegaUp compiles it as.
// `juez exportar` puts the definition of PROBLEM above this line. The answer comes on stdin.
//
//   Kattis, DOMjudge:  validator INPUT ANSWER FEEDBACK_DIR/ [parcial]
//       Exits with 42 for an optimal answer and 43 for any other. With `parcial`, every legal
//       answer gets 42, and its score goes to score.txt.
//   omegaUp:  validator [CASE LANGUAGE], beside data.in and data.out
//       Prints the score, from 0 to 1.
//
// The length of the optimum is read from the jury's answer.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

typedef std::vector<int> Numbers;
typedef std::u32string Text;

static const std::string problem = PROBLEM;
static const size_t SIZE_LIMIT = 1 << 20;

struct Judgement {
    double score;  // 0 for an illegal answer, and 1 only for an optimal one.
    std::string reason;
};

static Judgement invalid(const std::string &reason) { return Judgement{0, reason}; }

// ---- Bytes to text

// UTF-8, or UTF-16 after its byte order mark. Only digits, signs and spaces need to come out right.
static Text decode(const std::string &bytes) {
    auto at = [&](size_t i) -> char32_t { return i < bytes.size() ? (unsigned char)bytes[i] : 0; };
    auto continues = [&](size_t i) { return (at(i) & 0xC0) == 0x80; };
    const bool little = at(0) == 0xFF && at(1) == 0xFE, big = at(0) == 0xFE && at(1) == 0xFF;
    Text text;
    for (size_t i = 0; i < bytes.size();) {
        char32_t c = 0xFFFD;
        size_t length = 1;
        if (little || big) {
            if (i + 1 < bytes.size()) c = at(i + little) << 8 | at(i + big);
            length = 2;
        } else if (at(i) < 0x80) {
            c = at(i);
        } else if (at(i) == 0xC2 && continues(i + 1)) {
            c = at(i + 1);
            length = 2;
        } else if (at(i) > 0xE0 && at(i) <= 0xEF && continues(i + 1) && continues(i + 2)) {
            c = (at(i) & 0x0F) << 12 | (at(i + 1) & 0x3F) << 6 | (at(i + 2) & 0x3F);
            length = 3;
        }
        text += c;
        i += length;
    }
    return text;
}

static bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

// Unicode's white space, and the byte order mark.
static bool is_space(char32_t c) {
    static const Text others = U" \x85\xA0\x1680\x2028\x2029\x202F\x205F\x3000\xFEFF";
    return (c >= 9 && c <= 13) || (c >= 0x2000 && c <= 0x200A) || others.find(c) != Text::npos;
}

// ---- The knights

// Reads whole numbers, and says whether there was nothing else. Huge ones are cut down.
static bool read_numbers(const Text &text, Numbers &numbers) {
    for (size_t i = 0; i < text.size(); i++) {
        if (is_space(text[i])) continue;
        const int sign = text[i] == '-' ? -1 : 1;
        if (text[i] == '-' || text[i] == '+') i++;
        const size_t first = i;
        int value = 0;
        for (; i < text.size() && !is_space(text[i]); i++) {
            if (!is_digit(text[i])) return false;
            value = std::min(1000000, value * 10 + int(text[i] - '0'));
        }
        if (i == first) return false;
        numbers.push_back(sign * value);
    }
    return true;
}

static Judgement judge_knight(const Numbers &input, const Numbers &jury, const Text &text) {
    const int n = input[0];
    const bool lazy = problem == "flojo";
    auto is_jump = [&](int a, int b) { return std::abs((a / n - b / n) * (a % n - b % n)) == 2; };
    Numbers board;
    if (!read_numbers(text, board)) return invalid("hay texto que no es un número");
    if (int(board.size()) != n * n) return invalid("faltan o sobran números");

    const int length = n * n - int(std::count(board.begin(), board.end(), 0));
    int here = -1;
    for (int step = 1; step <= std::max(length, 1); step++) {
        const std::string where = "paso " + std::to_string(step) + ": ";
        if (std::count(board.begin(), board.end(), step) != 1) {
            return invalid(where + "el número falta o se repite");
        }
        const int next = int(std::find(board.begin(), board.end(), step) - board.begin());
        if (step == 1 && next != (input[1] - 1) * n + input[2] - 1) {
            return invalid(where + "no es la casilla inicial");
        }
        if (step > 1 && !is_jump(here, next)) return invalid(where + "no es un salto de caballo");
        if (!lazy && (next / n + next % n + 2) % input[3] == 0) {
            return invalid(where + "es una casilla de mala suerte");
        }
        here = next;
    }
    for (int next = 0; lazy && next < n * n; next++) {
        if (is_jump(here, next) && board[next] == 0) return invalid("el caballo aún puede saltar");
    }
    const int optimum = *std::max_element(jury.begin(), jury.end());
    const double score = lazy ? double(optimum) / length : double(length) / optimum;
    const std::string lengths = std::to_string(length) + ", óptimo " + std::to_string(optimum);
    return Judgement{std::min(score, 1.0), "longitud " + lengths};
}

// ---- Sudoku

// The lines, without a terminal's colour codes, and with `?` for whatever is not ASCII.
static std::vector<std::string> plain_lines(const Text &text) {
    std::vector<std::string> lines(1);
    for (size_t i = 0; i < text.size(); i++) {
        if (text[i] == 0x1B && text[i + 1] == '[') {
            for (i++; text[i + 1] >= '0' && text[i + 1] <= '?';) i++;
        } else if (text[i] == '\n' || text[i] == '\r') {
            if (!lines.back().empty()) lines.push_back("");
        } else {
            lines.back() += text[i] < 0x80 ? char(text[i]) : '?';
        }
    }
    return lines;
}

// The digits of `line`, with `05`, `5.00` and NumPy's `int64(5)` each read as 5. Any other number
// of two digits is no cell, so it reads as zeros.
static Numbers digits_of_numbers(const std::string &line) {
    Numbers digits;
    for (size_t end = 0, start; (start = line.find_first_of("0123456789", end)) != line.npos;) {
        const std::string before = line.substr(end, start - end);
        end = std::min(line.size(), line.find_first_not_of("0123456789", start));
        std::string run = line.substr(start, end - start);
        auto follows = [&](const std::string &word) {
            return before.size() >= word.size() && before.rfind(word) == before.size() - word.size();
        };
        if (before == "." && run.find_first_not_of('0') == run.npos) continue;
        if (run.size() < 3 && (follows("int") || follows("float"))) continue;
        if (run.size() == 2) run = run[0] == '0' ? run.substr(1) : "00";
        for (char digit : run) digits.push_back(digit - '0');
    }
    return digits;
}

// Whether the rows that `row_at` points to solve `puzzle`.
template <typename RowAt>
static bool solves(const Numbers &puzzle, RowAt row_at) {
    int rows[9] = {}, columns[9] = {}, sections[9] = {};
    for (int cell = 0; cell < 81; cell++) {
        const int row = cell / 9, column = cell % 9, digit = row_at(row)[column];
        if (digit == 0 || (puzzle[cell] != 0 && puzzle[cell] != digit)) return false;
        for (int *seen : {&rows[row], &columns[column], &sections[row / 3 * 3 + column / 3]}) {
            if (*seen & 1 << digit) return false;
            *seen |= 1 << digit;
        }
    }
    return true;
}

// Nine lines hold a solution at the same places of each, counted after the clues of its row if the
// puzzle is `beside` it. The first line may begin with anything, and the last end with anything.
static bool lines_solve(const Numbers &puzzle, const Numbers *lines, bool beside) {
    int starts[9];
    for (int row = 0; row < 9; row++) {
        starts[row] = beside ? 9 - int(std::count(&puzzle[row * 9], &puzzle[row * 9] + 9, 0)) : 0;
    }
    const int width = int(lines[1].size()) - starts[1];
    for (int row = 0; row < 9; row++) {
        const int spare = int(lines[row].size()) - width - starts[row];
        if (spare < 0 || (spare > 0 && row % 8 != 0)) return false;
    }
    starts[0] = int(lines[0].size()) - width;
    for (int place = 0; place + 9 <= width; place++) {
        if (solves(puzzle, [&](int row) { return &lines[row][starts[row] + place]; })) return true;
    }
    return false;
}

static Judgement judge_sudoku(const Numbers &puzzle, const Text &text) {
    const Numbers from_0 = {0, 1, 2, 3, 4, 5, 6, 7, 8}, from_1 = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    Numbers digits;
    std::vector<Numbers> rows, without_headings;
    for (const std::string &plain : plain_lines(text)) {
        const Numbers line = digits_of_numbers(plain);
        digits.insert(digits.end(), line.begin(), line.end());
        if (line.size() >= 9) rows.push_back(line);
        if (line.size() >= 9 && line != from_0 && line != from_1) without_headings.push_back(line);
    }
    bool found = false;
    for (size_t first = 0; !found && first + 81 <= digits.size(); first++) {
        found = solves(puzzle, [&](int row) { return &digits[first + row * 9]; });
    }
    for (const std::vector<Numbers> *lines : {&rows, &without_headings}) {
        for (size_t first = 0; !found && first + 9 <= lines->size(); first++) {
            const Numbers *nine = &(*lines)[first];
            found = lines_solve(puzzle, nine, false) || lines_solve(puzzle, nine, true);
        }
    }
    return found ? Judgement{1, "solución correcta"} : invalid("no hay una solución del sudoku");
}

// ---- The two protocols

// The numbers in one of the jury's files. Too few are the jury's fault, and end the program.
static Numbers read_file(const char *path, size_t least) {
    std::ifstream file(path);
    Numbers numbers;
    for (int number; file >> number;) numbers.push_back(number);
    if (numbers.size() < least) {
        std::cerr << "no se pudo leer " << path << "\n";
        std::exit(1);
    }
    return numbers;
}

static Judgement judge(const char *input_path, const char *answer_path) {
    const size_t count = problem == "flojo" ? 3 : problem == "malas" ? 4 : 81;
    const Numbers input = read_file(input_path, count);
    std::string bytes;
    for (int c; bytes.size() <= SIZE_LIMIT && (c = std::getchar()) != EOF;) bytes += char(c);
    if (bytes.size() > SIZE_LIMIT) return invalid("la salida pasa del límite de 1 MiB");
    if (problem == "sudoku") return judge_sudoku(input, decode(bytes));
    return judge_knight(input, read_file(answer_path, 1), decode(bytes));
}

int main(int argc, char **argv) {
    const bool kattis = argc >= 4;
    const Judgement result = kattis ? judge(argv[1], argv[2]) : judge("data.in", "data.out");
    const bool optimal = result.score == 1, legal = result.score > 0;
    const char *verdict = optimal ? "OPTIMA " : legal ? "VALIDA " : "INVALIDA ";
    if (!kattis) {
        std::cerr << verdict << result.reason << "\n";
        std::cout << std::setprecision(9) << result.score << "\n";
        return 0;
    }
    const std::string feedback = std::string(argv[3]) + "/";
    std::ofstream(feedback + "judgemessage.txt") << verdict << result.reason << "\n";
    const bool partial = std::count(argv + 4, argv + argc, std::string("parcial")) > 0;
    // A score beside a rejection, or in a problem that has no scores, is an error to Kattis.
    if (partial && legal) {
        std::ofstream(feedback + "score.txt") << std::setprecision(9) << result.score << "\n";
    }
    return optimal || (partial && legal) ? 42 : 43;
}
