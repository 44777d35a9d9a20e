#include <iostream>

int main() {
    int n, suma = 0;
    std::cout << "Notas: ";
    std::cin >> n;
    for (int i = 0, nota; i < n && std::cin >> nota; i++) suma += nota;
    std::cout << "Promedio = " << suma / n << std::endl;
}
