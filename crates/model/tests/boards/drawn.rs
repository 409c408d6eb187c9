//! A grid gets the same verdict whether its empty cells are listed or are bits.

use fixedbitset::FixedBitSet;
use linefree_model::Shape;
use linefree_model::rules::Rule;
use linefree_model::stones::StonesProblem;

#[test]
fn bits_and_cells_give_the_same_verdict() {
    let (shape, mut valid) = (Shape::new([3, 4]).unwrap(), [0, 0]);
    for (code, torus) in (0..1 << 12).flat_map(|code| [(code, false), (code, true)]) {
        let empty: FixedBitSet = (0..12).filter(|position| code >> position & 1 == 1).collect();
        let mut rows = StonesProblem::new(shape.clone(), 3).unwrap();
        let mut squares = StonesProblem::avoiding(shape.clone(), [Rule::Square]).unwrap();
        (rows.torus, squares.torus) = (torus, torus);
        let drawn = [rows.check_drawn(empty.clone()), squares.check_drawn(empty.clone())];
        rows.empty = empty.ones().map(|position| shape.cell(position)).collect();
        squares.empty = rows.empty.clone();
        assert_eq!(drawn, [rows.check_grid(), squares.check_grid()]);
        valid[usize::from(drawn[0].is_ok())] += 1;
    }
    assert!(valid[0] > 0 && valid[1] > 0);
}
