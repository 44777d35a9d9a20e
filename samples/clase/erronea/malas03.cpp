// Wrong on purpose: it adds up rows and columns counted from 0, so it avoids the wrong squares.
#include <iostream>
#include <vector>

int main() {
    int n, row, column, m;
    std::cin >> n >> row >> column >> m;
    std::vector<int> step(n * n);
    for (int here = (row - 1) * n + column - 1, number = 1; here >= 0; number++) {
        step[here] = number;
        int chosen = -1;
        for (int next = 0; next < n * n && chosen < 0; next++) {
            int product = (next / n - here / n) * (next % n - here % n);
            bool unlucky = (next / n + next % n) % m == 0;
            if (product * product == 4 && !unlucky && !step[next]) chosen = next;
        }
        here = chosen;
    }
    for (int i = 0; i < n * n; i++) std::cout << step[i] << ((i + 1) % n ? ' ' : '\n');
}
