// Validador de salidas para comparar = "exacto", que el formato de Kattis no trae: acepta el mismo
// texto, salvo los fines de línea y los saltos del final.
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

static std::string leer(std::istream& origen) {
    std::string texto;
    char anterior = 0;
    for (std::istreambuf_iterator<char> c(origen), fin; c != fin; ++c) {
        if (*c != '\n' || anterior != '\r') texto += *c == '\r' ? '\n' : *c;
        anterior = *c;
    }
    while (!texto.empty() && texto.back() == '\n') texto.pop_back();
    return texto;
}

int main(int argc, char** argv) {
    if (argc < 4) return 1;
    std::ifstream respuesta(argv[2], std::ios::binary);
    if (!respuesta) return 1;
    if (leer(std::cin) == leer(respuesta)) return 42;
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << "no coincide con la respuesta\n";
    return 43;
}
