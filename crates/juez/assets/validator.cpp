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

// A solution is nine rows in order, each of nine consecutive digits. A row either follows the one
// before at once, or stands within a later line. Whatever else is printed is passed over.

static const int MOST_LINES_SKIPPED = 2;  // Lines that look like rows, between two rows.
static const int MOST_TRIES = 3000000;

struct Digit {
    int value, line;
    int width, place;  // How many digits its number has, and how many of them come before it.
    bool negative;
};

// The lines, without a terminal's control sequences, and with `?` for whatever is not ASCII.
static std::vector<std::string> plain_lines(const Text &text) {
    std::vector<std::string> lines(1);
    for (size_t i = 0; i < text.size(); i++) {
        if (text[i] == 0x1B) {
            if (text[i + 1] == '[') {
                for (i++; text[i + 1] >= '0' && text[i + 1] <= '?';) i++;
            } else if (text[i + 1] == '(') {
                i++;
            }
            if (text[i + 1] != 'm') lines.back() += ' ';
            if ((text[i + 1] | 0x20) >= 'a' && (text[i + 1] | 0x20) <= 'z') i++;
        } else if (text[i] == '\n' || text[i] == '\r') {
            if (!lines.back().empty()) lines.push_back("");
        } else {
            lines.back() += text[i] < 0x80 ? char(text[i]) : '?';
        }
    }
    return lines;
}

static bool ends_with(const std::string &text, const std::string &end) {
    return text.size() >= end.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
}

// A minus sign neither follows a digit nor ends a line. Where a dash does, all those of its line
// are separators or borders.
static bool dashes_are_drawing(const std::string &line) {
    for (size_t i = 1; i < line.size(); i++) {
        if (line[i] == '-' && is_digit(line[i - 1])) return true;
    }
    return ends_with(line.substr(0, line.find_last_not_of(" \t\f") + 1), "-");
}

// Adds the digits of `line`, with `05`, `5.00`, `5.0e+00` and NumPy's `int64(5)` each read as 5.
static void read_digits(const std::string &line, int line_number, std::vector<Digit> &digits) {
    const bool has_signs = !dashes_are_drawing(line);
    for (size_t end = 0, start; (start = line.find_first_of("0123456789", end)) != line.npos;) {
        const std::string before = line.substr(end, start - end);
        end = std::min(line.size(), line.find_first_not_of("0123456789", start));
        std::string run = line.substr(start, end - start);
        if ((before == "." || before == "e+") && run.find_first_not_of('0') == run.npos) continue;
        if (run.size() < 3 && (ends_with(before, "int") || ends_with(before, "float"))) continue;
        if (run.size() == 2 && run[0] == '0') run.erase(0, 1);
        const bool negative = has_signs && ends_with(before, "-") && !ends_with(before, "--");
        for (int place = 0, width = int(run.size()); place < width; place++) {
            digits.push_back(Digit{run[place] - '0', line_number, width, place, negative});
        }
    }
}

// Whether these nine are 1 to 9, written one by one, in threes or all together, with no minus sign.
static bool is_row(const Digit *nine) {
    const int width = nine[0].width;
    int seen = 0;
    for (int i = 0; i < 9; i++) {
        if (nine[i].width != width || nine[i].negative) return false;
        seen |= 1 << nine[i].value;
    }
    return seen == 0x3FE && nine[0].place % 9 == 0 && (9 % width == 0 || width % 9 == 0);
}

// A label or a note can look like a row, so the rows are chosen by backtracking.
struct Search {
    Numbers puzzle;
    std::vector<Digit> digits;
    std::vector<bool> begins_row;
    Numbers within_lines;  // Where those rows begin that lie within one line.
    int cells[9][9] = {};
    int tries = 0;

    // Writes the digits from `start` into `row`, if they keep its clues and repeat none above.
    bool place(int row, int start) {
        for (int column = 0; column < 9; column++) {
            const int digit = digits[start + column].value, clue = puzzle[row * 9 + column];
            if (clue != 0 && clue != digit) return false;
            for (int above = 0; above < row; above++) {
                const int *in_box = &cells[above][column / 3 * 3];
                if (above / 3 == row / 3 && std::count(in_box, in_box + 3, digit)) return false;
                if (cells[above][column] == digit) return false;
            }
            cells[row][column] = digit;
        }
        return true;
    }

    // Whether a solution goes on with the digits from `start` as its row number `row`.
    bool completes(int row, int start) {
        if (start >= int(begins_row.size()) || !begins_row[start]) return false;
        if (++tries > MOST_TRIES || !place(row, start)) return false;
        if (row == 8 || completes(row + 1, start + 9)) return true;
        int line = digits[start + 8].line, lines_seen = 0;
        auto next = std::partition_point(within_lines.begin(), within_lines.end(),
                                         [&](int other) { return digits[other].line <= line; });
        for (; next != within_lines.end(); ++next) {
            lines_seen += digits[*next].line != line;
            line = digits[*next].line;
            if (lines_seen > MOST_LINES_SKIPPED + 1 || tries > MOST_TRIES) break;
            if (*next != start + 9 && completes(row + 1, *next)) return true;
        }
        return false;
    }
};

static Judgement judge_sudoku(const Numbers &puzzle, const Text &text) {
    Search search;
    search.puzzle = puzzle;
    int line_number = 0;
    for (const std::string &line : plain_lines(text)) read_digits(line, line_number++, search.digits);
    const int count = int(search.digits.size());
    for (int start = 0; start + 9 <= count; start++) {
        const Digit *nine = &search.digits[start];
        search.begins_row.push_back(is_row(nine));
        if (is_row(nine) && nine[0].line == nine[8].line) search.within_lines.push_back(start);
    }
    for (int start = count - 1; start >= 0; start--) {
        if (search.completes(0, start)) return Judgement{1, "solución correcta"};
    }
    return invalid("no hay una solución del sudoku");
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
