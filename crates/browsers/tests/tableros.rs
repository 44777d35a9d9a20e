//! The main flows of `dist/tableros.html` in each browser. `crates/web/tests` has the rest, in one.

#![cfg(target_os = "linux")]

use browsers::{Browser, Engine, RIGHT, in_each};

const SUDOKU: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn visit(browser: &Browser, hash: &str) {
    let page = std::fs::canonicalize("../../dist/tableros.html").expect("`make web` has run");
    browser.open(&format!("file://{}#{hash}", page.display()));
    // A view completes its address, as with the example of a problem.
    browser.expect(&format!("location.hash.startsWith('#{hash}')"), true);
    browser.expect("one('#board') !== null", true);
}

fn square(row: u8, column: u8) -> String {
    format!("#board .row:nth-child({row}) .square:nth-child({column})")
}

#[track_caller]
fn expect_text(browser: &Browser, selector: &str, text: &str) {
    browser.expect(&format!("one('{selector}').textContent"), text);
}

fn a_walk_is_judged_in_view_and_never_lost(browser: &Browser) {
    visit(browser, "malas/3,1,2,5");
    browser.click("#mode label:last-child");
    browser.click(&square(3, 1));
    expect_text(browser, "#verdict p", "VALIDA longitud 2, óptimo 4, puntaje 0.5000");
    browser.expect("isInView(one('#verdict'))", true);
    browser.click("#restart");
    expect_text(browser, "#own-length", "1");
    browser.back();
    expect_text(browser, "#own-length", "2");
    browser.click(".brand");
    browser.reload();
    browser.click(".tile[href='#malas']");
    expect_text(browser, "#own-length", "2");
}

fn an_output_is_checked_and_outlasts_the_choice_of_its_problem(browser: &Browser) {
    visit(browser, "comprobar/malas");
    browser.click("#output");
    browser.press("0 0 0 2 0 1 0 0 0 0 3 0 4 0 0 0");
    browser.click("#problem label");
    expect_text(browser, "#verdict p", "OPTIMA longitud 4, óptimo 4, puntaje 1.0000");
}

fn a_sudoku_takes_keys_after_a_click_and_comes_back_after_a_reload(browser: &Browser) {
    let first_row = "one('#board .row').textContent";
    visit(browser, &format!("sudoku/{SUDOKU}"));
    browser.click(&square(1, 3));
    browser.click("#ask");
    browser.expect("isInView(one('#hint'))", true);
    browser.press(&format!("4{RIGHT}6"));
    browser.expect(first_row, "53467");
    browser.click("#blank");
    browser.expect(first_row, "");
    browser.reload();
    browser.click("#undo");
    browser.expect(first_row, "53467");
}

fn a_shot_is_fired_and_the_theme_outlasts_a_reload(browser: &Browser) {
    visit(browser, "trincheras/7");
    browser.click("#theme");
    browser.click(&square(6, 4));
    browser.reload();
    expect_text(browser, "#news", "Disparo en (6, 4): ¡soldado destruido!");
    browser.expect("one('html').className", "dark");
}

#[test]
fn each_view_works_on_a_narrow_screen() {
    in_each(|browser| {
        browser.resize(390, 664);
        a_walk_is_judged_in_view_and_never_lost(browser);
        an_output_is_checked_and_outlasts_the_choice_of_its_problem(browser);
        a_sudoku_takes_keys_after_a_click_and_comes_back_after_a_reload(browser);
        a_shot_is_fired_and_the_theme_outlasts_a_reload(browser);
        browser.expect("one('html').scrollWidth - one('html').clientWidth", 0);
    });
}

#[test]
fn stepping_fast_stays_within_the_ration_of_history_that_webkit_gives() {
    in_each(|browser| {
        visit(browser, "backtracking/flojo/8,4,4/record");
        browser.value("Array.from({ length: 300 }, () => one('#forward').click()).length");
        // There is still room for a new entry.
        browser.click("#restart");
        browser.expect("location.hash", "#backtracking/flojo/8,4,4/record");
        browser.back();
        browser.expect("location.hash", "#backtracking/flojo/8,4,4/record/300");

        if browser.engine == Engine::WebKit {
            let flood = "(() => {
                try { for (let n = 0; n < 300; n++) history.replaceState(history.state, '') }
                catch (error) { return error.name }
            })()";
            assert_eq!(browser.value(flood), "SecurityError");
            browser.click("#forward");
            browser.expect("location.hash", "#backtracking/flojo/8,4,4/record/301");
        }
    });
}
