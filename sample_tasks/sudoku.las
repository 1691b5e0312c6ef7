% 4 x 4 Sudoku: fill each cell with a digit, so that no digit repeats in a row,
% a column or a box. No rule is written out here: all come from modes.

%@ label value((Row,Col),Value)
%@ box box((Row,Col),Value)

% The side of a box. Try the learned rules with k=3.
#const k = 2.
digit(1..k*k).
cell((R,C)) :- digit(R), digit(C).
box((R,C),(R-1)/k*k + (C-1)/k + 1) :- cell((R,C)).

same_row((R,C1),(R,C2)) :- cell((R,C1)), cell((R,C2)), C1 < C2.
same_col((R1,C),(R2,C)) :- cell((R1,C)), cell((R2,C)), R1 < R2.
same_box(A,B) :- box(A,X), box(B,X), A < B.

% The context holds a puzzle's clues.
#pos(p1, {value((1,1),2), value((4,4),3)}, {}, {
  value((1,3),3). value((2,2),4). value((2,4),2). value((4,1),1). value((4,3),4).
}).
#pos(p2, {value((1,1),1), value((2,3),1)}, {value((1,1),2)}).
% A whole solution rules out many odd choice rules at once.
#pos(p3, {
  value((1,1),1), value((1,2),2), value((1,3),3), value((1,4),4),
  value((2,1),3), value((2,2),4), value((2,3),1), value((2,4),2),
  value((3,1),2), value((3,2),1), value((3,3),4), value((3,4),3),
  value((4,1),4), value((4,2),3), value((4,3),2), value((4,4),1)
}, {}).

% A digit twice in a row, in a column, in a box.
#neg(n1, {value((1,1),1), value((1,3),1)}, {}).
#neg(n2, {value((1,2),2), value((4,2),2)}, {}).
#neg(n3, {value((3,3),4), value((4,4),4)}, {}).

% A cell with two digits, and a cell with none.
#neg(n4, {value((2,2),1), value((2,2),3)}, {}).
#neg(n5, {}, {value((3,2),1), value((3,2),2), value((3,2),3), value((3,2),4)}).

% #modeha gives the atom of a choice, and #modec its condition.
#modeha(value(var(cell),var(digit))).
#modec(1, digit(var(digit)), (positive)).
#maxhl(1).

% #modeb gives body literals. The number says how often one may be used in a rule.
#modeb(1, cell(var(cell)), (positive)).
#modeb(2, value(var(cell),var(digit)), (positive)).
#modeb(1, same_row(var(cell),var(cell)), (positive, anti_reflexive)).
#modeb(1, same_col(var(cell),var(cell)), (positive, anti_reflexive)).
#modeb(1, same_box(var(cell),var(cell)), (positive, anti_reflexive)).
#maxv(3).
%@ flags --max-rule-length=3
