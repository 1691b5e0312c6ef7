//! Boards as text and as canvases.

use super::Puzzle;
use itertools::Itertools;
use laslab::board::draw::{self, Look, View};
use laslab::board::{Cell, Picture};
use laslab::task::ExampleId;

fn picture(puzzle: &Puzzle, name: &str) -> Picture {
    let id = puzzle.task.example_ids().find(|&id| puzzle.task.example(id).name == name).unwrap();
    puzzle.check().picture(id, &[]).unwrap()
}

#[test]
fn samples_print_as_plain_text() {
    let shown =
        [("nqueens", "n2"), ("star_battle", "n4"), ("flow_lines", "p1"), ("sliding_puzzle", "p1"), ("sudoku", "p1")];
    for (name, example) in shown.into_iter().chain([("light_up", "p1"), ("pizza", "o4"), ("noisy_animals", "robin")]) {
        let picture = picture(&Puzzle::sample(name), example);
        assert!(picture.to_text(true).is_ascii(), "{name}");
        insta::assert_snapshot!(
            name,
            format!("{}\n{}\n{}", picture.headline, picture.to_text(false), picture.to_text(true))
        );
    }
}

#[test]
fn two_marks_in_a_cell_clash() {
    let lines = "%@ label v(Row,Col,Value)\n%@ piece a(Row,Col) A\n%@ piece b(Row,Col) B\n";
    let puzzle =
        Puzzle::new(&format!("{lines}#pos(p, {{v(1,1,3), v(1,1,4), a(1,2), b(1,2), a(1,3), v(1,3,5)}}, {{}})."), &[]);
    assert!(puzzle.check().sketch(ExampleId(0)).unwrap().to_text(true).contains("|3!4|A!B| A5|"));
}

#[test]
fn a_witness_picks_the_answer_set() {
    let puzzle = Puzzle::new("%@ piece p(Row,Col)\n{ p(1,1..9) }. #neg({p(1,1)}, {}).", &[]);
    let witness = super::atoms("p(1,1) p(1,4) p(1,7)");
    assert_eq!(puzzle.check().picture(ExampleId(0), &witness).unwrap().panels[0].answer, Some(witness));
}

#[test]
fn text_from_the_task_stays_text() {
    for lines in ["", "%@ label v(Row,Col,Value)\n"] {
        let puzzle = Puzzle::new(&format!("{lines}#pos(p, {{v(1,1,\"\u{1b}[2J\"), v(1,2,\"数独\")}}, {{}})."), &[]);
        let text = picture(&puzzle, "p").to_text(false);
        assert!(!text.contains('\u{1b}') && text.contains("数独"), "{text}");
    }
}

#[test]
fn a_board_fits_its_room_and_every_cell_can_be_pointed_at() {
    for name in ["nqueens", "flow_lines", "sudoku"] {
        let picture = picture(&Puzzle::sample(name), "p1");
        let scene = picture.panels[0].scene(&picture.why, None);
        for (room, ascii, colour) in
            itertools::iproduct!([(0, 0), (18, 6), (30, 12), (50, 25), (200, 60)], [false, true], [false, true])
        {
            let view = View { look: Look { ascii, colour }, room, frame: 0, cursor: Some(Cell::default()) };
            let drawing = draw::scene(&scene, &view);
            let (canvas, geometry) = (drawing.canvas, drawing.geometry.unwrap());
            assert!(room == (0, 0) || canvas.width() <= room.0 && canvas.height() <= room.1);
            assert!(!ascii || canvas.to_text().is_ascii());
            for cell in scene.grid.places().map(|place| scene.grid.cell(place).unwrap()).collect_vec() {
                let (x, y) = geometry.centre(cell);
                assert_eq!(geometry.cell_at(x, y), Some(cell));
            }
        }
    }
}

#[test]
fn far_and_odd_coordinates_make_a_small_grid() {
    let puzzle = Puzzle::new("%@ piece p(Row,Col)\n#pos(p, {p(-2147483647,a), p(2147483647,b), p(0,c)}, {}).", &[]);
    let grid = &picture(&puzzle, "p").panels[0].stage.grid;
    assert_eq!((grid.rows.len(), grid.cols.len()), (3, 3));
}
