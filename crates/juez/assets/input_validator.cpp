// Exits with 42 if stdin is a legal input in its plain form, and with 43 if not.
// `juez exportar` puts the definition of PROBLEM above this line.
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

static bool within(int value, int least, int most) { return least <= value && value <= most; }

static bool is_legal_knight(const std::vector<int> &v) {
    int n = v[0];
    if (!within(n, 1, 20) || !within(v[1], 1, n) || !within(v[2], 1, n)) return false;
    return v.size() == 3 || (within(v[3], 2, 2 * n) && (v[1] + v[2]) % v[3] != 0);
}

static bool is_legal_sudoku(const std::vector<int> &v) {
    for (int a = 0; a < 81; a++) {
        if (!within(v[a], 0, 9)) return false;
        for (int b = 0; b < a; b++) {
            bool same_section = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
            bool share_a_unit = a / 9 == b / 9 || a % 9 == b % 9 || same_section;
            if (share_a_unit && v[a] != 0 && v[a] == v[b]) return false;
        }
    }
    return true;
}

int main() {
    const std::string problem = PROBLEM;
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    const size_t width = problem == "flojo" ? 3 : problem == "malas" ? 4 : 9;
    std::vector<int> values(problem == "sudoku" ? 81 : width);

    // The form is right if writing the numbers out again gives the same bytes.
    std::istringstream in(text);
    std::ostringstream plain;
    for (size_t i = 0; i < values.size(); i++) {
        if (!(in >> values[i])) return 43;
        plain << values[i] << ((i + 1) % width == 0 ? '\n' : ' ');
    }
    if (plain.str() != text) return 43;
    return (problem == "sudoku" ? is_legal_sudoku(values) : is_legal_knight(values)) ? 42 : 43;
}
