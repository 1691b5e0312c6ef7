% Star Battle: put one star in each row, each column and each coloured field.
% Stars may not touch, not even at a corner.
% After section 5.2 of T. Dreossi, "Exploring ILASP Through Logic Puzzles
% Modelling" (CILC 2023).

%@ piece star((Row,Col)) ★
%@ region in_field((Row,Col),Value)

% Each example brings its own fields, so the rules hold for any layout and size.
cell(C) :- in_field(C,F).
field(F) :- in_field(C,F).

same_row((R,C1),(R,C2)) :- cell((R,C1)), cell((R,C2)), C1 != C2.
same_col((R1,C),(R2,C)) :- cell((R1,C)), cell((R2,C)), R1 != R2.
touching((R1,C1),(R2,C2)) :-
    cell((R1,C1)), cell((R2,C2)), (R1,C1) != (R2,C2),
    |R1 - R2| <= 1, |C1 - C2| <= 1.

% The third part of an example is its context: here, the layout of the fields.
#pos(p1, {star((1,4)), star((2,1)), star((3,3))}, {}, {
  in_field((1,1..2),1). in_field((1,3..5),2). in_field((2,1..2),1).
  in_field((2,3..4),2). in_field((2,5),3). in_field((3,1),1).
  in_field((3,2..3),4). in_field((3,4..5),3). in_field((4,1..3),4).
  in_field((4,4..5),3). in_field((5,1),4). in_field((5,2..4),5).
  in_field((5,5),3).
}).
#pos(p2, {star((1,5))}, {star((5,1))}, {
  in_field((1,1..3),1). in_field((1,4..5),2). in_field((2,1),1).
  in_field((2,2..3),3). in_field((2,4..5),2). in_field((3,1),1).
  in_field((3,2),3). in_field((3,3),4). in_field((3,4..5),2).
  in_field((4,1),5). in_field((4,2),3). in_field((4,3..5),4).
  in_field((5,1..3),5). in_field((5,4..5),4).
}).

% Two in a row, two in a column, two that touch.
#neg(n1, {star((1,1)), star((1,4))}, {}, {
  in_field((1,1..2),1). in_field((1,3..5),2). in_field((2,1..2),1).
  in_field((2,3..4),2). in_field((2,5),3). in_field((3,1),1).
  in_field((3,2..3),4). in_field((3,4..5),3). in_field((4,1..3),4).
  in_field((4,4..5),3). in_field((5,1),4). in_field((5,2..4),5).
  in_field((5,5),3).
}).
#neg(n2, {star((1,2)), star((5,2))}, {}, {
  in_field((1,1..2),1). in_field((1,3..5),2). in_field((2,1..2),1).
  in_field((2,3..4),2). in_field((2,5),3). in_field((3,1),1).
  in_field((3,2..3),4). in_field((3,4..5),3). in_field((4,1..3),4).
  in_field((4,4..5),3). in_field((5,1),4). in_field((5,2..4),5).
  in_field((5,5),3).
}).
#neg(n3, {star((1,3)), star((2,2))}, {}, {
  in_field((1,1..3),1). in_field((1,4..5),2). in_field((2,1),1).
  in_field((2,2..3),3). in_field((2,4..5),2). in_field((3,1),1).
  in_field((3,2),3). in_field((3,3),4). in_field((3,4..5),2).
  in_field((4,1),5). in_field((4,2),3). in_field((4,3..5),4).
  in_field((5,1..3),5). in_field((5,4..5),4).
}).

% A field with no star. Without this example, too few stars would do.
#neg(n4, {}, {star((5,2)), star((5,3)), star((5,4))}, {
  in_field((1,1..2),1). in_field((1,3..5),2). in_field((2,1..2),1).
  in_field((2,3..4),2). in_field((2,5),3). in_field((3,1),1).
  in_field((3,2..3),4). in_field((3,4..5),3). in_field((4,1..3),4).
  in_field((4,4..5),3). in_field((5,1),4). in_field((5,2..4),5).
  in_field((5,5),3).
}).

% Two ways to place stars: anywhere at all, or exactly one in each field.
3 ~ 0 { star(C) } 1 :- cell(C).
3 ~ 1 { star(C) : in_field(C,F) } 1 :- field(F).

% Modes say what a body may hold, and the constraints are generated from them.
#modeb(2, star(var(cell)), (positive)).
#modeb(1, same_row(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, same_col(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, touching(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#maxv(2).
