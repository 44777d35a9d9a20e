// A right game in Java, which cannot be replayed.
import java.util.*;

public class Trincheras {
    public static void main(String[] args) {
        Scanner teclado = new Scanner(System.in);
        List<Integer> soldados = new ArrayList<>();
        for (int casilla = 32; casilla < 64; casilla++) soldados.add(casilla);
        Collections.shuffle(soldados);
        soldados = new ArrayList<>(soldados.subList(0, 5));
        int bombas = 15;
        boolean invadido = false;
        while (bombas > 0 && !invadido && !soldados.isEmpty()) {
            System.out.print("Fila y columna: ");
            soldados.remove(Integer.valueOf((teclado.nextInt() - 1) * 8 + teclado.nextInt() - 1));
            bombas--;
            for (int i = 0; i < soldados.size(); i++) {
                int desde = soldados.get(i), a = desde + new int[] {-8, 8, -1, 1}[new Random().nextInt(4)];
                boolean cabe = a < 64 && (a / 8 == desde / 8 || a % 8 == desde % 8);
                if (cabe && !soldados.contains(a)) soldados.set(i, a);
                invadido |= soldados.get(i) < 8;
            }
            System.out.println("soldados=" + soldados.size() + " bombas=" + bombas + " invadido=" + invadido);
        }
    }
}
