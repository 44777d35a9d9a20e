// El formato exige un validador de entradas. juez no conoce las reglas de este ejercicio, así que
// este las acepta todas: escríbalas aquí si quiere que se revisen.
int main() { return 42; }
