Algoritmo caballo
