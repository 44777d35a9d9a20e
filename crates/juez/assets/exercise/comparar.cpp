// Validador de salidas para las comparaciones de juez que el formato de Kattis no trae.
//
//   exacto           El mismo texto, salvo los fines de línea de Windows y el último salto.
//   numeros ABS REL  Los últimos números de la salida son los de la respuesta, con esas tolerancias.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

static std::string leer(std::istream& origen) {
    std::string texto;
    for (std::istreambuf_iterator<char> c(origen), fin; c != fin; ++c) {
        if (*c == '\n' && !texto.empty() && texto.back() == '\r') texto.pop_back();
        texto += *c;
    }
    if (!texto.empty() && texto.back() == '\n') texto.pop_back();
    return texto;
}

static std::vector<long double> numeros(const std::string& texto) {
    auto es = [&](size_t i, const std::string& signos) {
        return i < texto.size() && signos.find(texto[i]) != std::string::npos;
    };
    const std::string cifras = "0123456789";
    std::vector<long double> hallados;
    for (size_t i = 0; i < texto.size();) {
        size_t fin = i + es(i, "-");
        fin += es(fin, ".") && !(i > 0 && es(i - 1, "."));
        if (!es(fin, cifras)) {
            i++;
            continue;
        }
        while (es(fin, cifras)) fin++;
        if (es(fin, ".") && es(fin + 1, cifras)) fin++;
        while (es(fin, cifras)) fin++;
        size_t exponente = fin + 1 + es(fin + 1, "+-");
        if (es(fin, "eE") && es(exponente, cifras)) fin = exponente;
        while (es(fin, cifras)) fin++;
        hallados.push_back(std::strtold(texto.substr(i, fin - i).c_str(), nullptr));
        i = fin;
    }
    return hallados;
}

static bool termina_igual(const std::string& salida, const std::string& respuesta,
                          long double absoluta, long double relativa) {
    std::vector<long double> suyos = numeros(salida), esperados = numeros(respuesta);
    if (esperados.empty()) return salida == respuesta;
    if (suyos.size() < esperados.size()) return false;
    size_t primero = suyos.size() - esperados.size();
    for (size_t i = 0; i < esperados.size(); i++) {
        long double margen = std::max(absoluta, relativa * std::fabs(esperados[i]));
        // Ni el margen ni la diferencia son exactos en binario.
        if (std::fabs(suyos[primero + i] - esperados[i]) > margen * (1 + 1e-9L)) return false;
    }
    return true;
}

int main(int argc, char** argv) {
    if (argc != 5 && argc != 7) return 1;
    std::ifstream archivo(argv[2], std::ios::binary);
    if (!archivo) return 1;
    std::string respuesta = leer(archivo), salida = leer(std::cin);
    bool acierta = argc == 5 ? salida == respuesta
                             : termina_igual(salida, respuesta, std::strtold(argv[5], nullptr),
                                             std::strtold(argv[6], nullptr));
    if (acierta) return 42;
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << "no coincide con la respuesta\n";
    return 43;
}
