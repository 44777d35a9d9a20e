//! Statuses as students print them.

use super::super::game::statuses;

fn read(text: &str) -> Vec<(i32, i32, bool)> {
    statuses(text).iter().map(|it| (it.soldiers, it.shells, it.is_invaded)).collect()
}

#[test]
fn a_status_is_read_however_it_is_worded() {
    for text in [
        ">> Quedan: soldados=4 ,\nbombas=14\ninvadido=0\n>> Dispara mortero fila: ",
        "INVADIDO : False | BOMBAS : 14 | SOLDADOS : 4",
        "Municiones restantes: 14\nInvasores vivos: 4\nInvasión: no",
        "\x1b[1;31msoldados\x1b[0m = \x1b[32m4\x1b[0m, munición = 14/15",
        "{'num_soldados': 4, 'bombasRestantes': 14, 'invadido': False}",
        "soldados=\n4\nbombas=\n14\ninvadido=\n0\n",
        "¡Impacto! Te quedan 4 soldados y 14 bombas.",
        "soldados 4 bombas 14 invadido 0",
        "Enemigos: 4. Disparos restantes: 14.",
        "Soldados destruidos: 1\nBombas usadas: 1\nSoldados: 4\nBombas: 14",
        "Lanzando bombas: 15\n¡Le diste a uno de los 5 soldados!\nsoldados=4 bombas=14",
        "Soldados:\n0 1 0 0\n1 0 0 0\nsoldados=4 bombas=14",
        "Posiciones de los soldados: [(5, 1), (6, 2)]\nsoldados=4 bombas=14",
    ] {
        assert_eq!(read(text), [(4, 14, false)], "{text}");
    }
}

#[test]
fn an_invasion_is_read_as_a_number_or_a_word() {
    for flag in ["invadido=1", "Invadido: True", "invadido = SÍ", "invasion: verdadero"] {
        assert_eq!(read(&format!("soldados=3 bombas=-1 {flag}")), [(3, -1, true)], "{flag}");
    }
}

#[test]
fn each_status_of_a_transcript_keeps_its_own_flag() {
    let text =
        "soldados=5 ,\nbombas=14\ninvadido=0\nfila: columna: soldados=4 ,\nbombas=13\ninvadido=1";
    assert_eq!(read(text), [(5, 14, false), (4, 13, true)]);
}

#[test]
fn other_numbers_are_no_status() {
    for text in
        ["Hay 5 soldados. Tienes 15 bombas.", "soldados=4 disparos=1", "bombas=14", "-", "\x1b"]
    {
        assert_eq!(read(text), [], "{text}");
    }
}
