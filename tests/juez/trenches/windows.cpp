// A right game in the C++ of a student on Windows.
#include <conio.h>
#include <windows.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <vector>
using namespace std;
typedef pair<int, int> Casilla;

int main() {
    ios::sync_with_stdio(false);
    random_device dispositivo;
    mt19937 azar(dispositivo() ^ chrono::steady_clock::now().time_since_epoch().count());
    vector<Casilla> soldados;
    for (int i = 0; i < 32; i++) soldados.push_back({5 + i / 8, 1 + i % 8});
    shuffle(soldados.begin(), soldados.end(), azar);
    soldados.resize(5);

    int bombas = 15;
    bool invadido = false;
    while (bombas > 0 && !invadido && !soldados.empty()) {
        Casilla tiro;
        cout << "Fila y columna: ";
        cin >> tiro.first >> tiro.second;
        system("cls");
        Sleep(500);
        bombas--;
        soldados.erase(remove(soldados.begin(), soldados.end(), tiro), soldados.end());
        for (Casilla &s : soldados) {
            Casilla a = s;
            (azar() % 2 ? a.first : a.second) += azar() % 2 ? 1 : -1;
            bool cabe = min(a.first, a.second) >= 1 && max(a.first, a.second) <= 8;
            if (cabe && !count(soldados.begin(), soldados.end(), a)) s = a;
            invadido |= s.first == 1;
        }
        cout << "Te quedan " << bombas << " bombas y " << soldados.size() << " enemigos." << endl;
    }
    getch();
}
