% From solved boards alone: n-queens with no negative example.
% Learning finds nothing here, because the shortest program that allows these
% boards has no constraint. Ask for suggestions instead: `laslab suggest` on
% the command line, or `s` in the workbench.

%@ piece queen((Row,Col)) ♛

line(1..N) :- size(N).
cell((R,C)) :- line(R), line(C).

% The generator: one queen in each row.
1 { queen((R,C)) : line(C) } 1 :- line(R).

% Ways in which two cells can be related. Only some of them matter.
pair((R1,C1),(R2,C2)) :- cell((R1,C1)), cell((R2,C2)), (R1,C1) != (R2,C2).
same_row((R,C1),(R,C2)) :- pair((R,C1),(R,C2)).
same_col((R1,C),(R2,C)) :- pair((R1,C),(R2,C)).
same_diagonal((R1,C1),(R2,C2)) :- pair((R1,C1),(R2,C2)), |R1-R2| = |C1-C2|.
knight_move((R1,C1),(R2,C2)) :- pair((R1,C1),(R2,C2)), |R1-R2| * |C1-C2| = 2.
touching((R1,C1),(R2,C2)) :- pair((R1,C1),(R2,C2)), |R1-R2| < 2, |C1-C2| < 2.
corner((R,C)) :- size(N), R = (1;N), C = (1;N).
dark((R,C)) :- cell((R,C)), (R+C) \ 2 = 1.

% Every solution of sizes 5 and 6. With fewer, coincidences would be suggested.
#pos(p1, {queen((1,1)), queen((2,3)), queen((3,5)),
    queen((4,2)), queen((5,4))}, {}, {size(5).}).
#pos(p2, {queen((1,1)), queen((2,4)), queen((3,2)),
    queen((4,5)), queen((5,3))}, {}, {size(5).}).
#pos(p3, {queen((1,2)), queen((2,4)), queen((3,1)),
    queen((4,3)), queen((5,5))}, {}, {size(5).}).
#pos(p4, {queen((1,2)), queen((2,5)), queen((3,3)),
    queen((4,1)), queen((5,4))}, {}, {size(5).}).
#pos(p5, {queen((1,3)), queen((2,1)), queen((3,4)),
    queen((4,2)), queen((5,5))}, {}, {size(5).}).
#pos(p6, {queen((1,3)), queen((2,5)), queen((3,2)),
    queen((4,4)), queen((5,1))}, {}, {size(5).}).
#pos(p7, {queen((1,4)), queen((2,1)), queen((3,3)),
    queen((4,5)), queen((5,2))}, {}, {size(5).}).
#pos(p8, {queen((1,4)), queen((2,2)), queen((3,5)),
    queen((4,3)), queen((5,1))}, {}, {size(5).}).
#pos(p9, {queen((1,5)), queen((2,2)), queen((3,4)),
    queen((4,1)), queen((5,3))}, {}, {size(5).}).
#pos(p10, {queen((1,5)), queen((2,3)), queen((3,1)),
    queen((4,4)), queen((5,2))}, {}, {size(5).}).
#pos(p11, {queen((1,2)), queen((2,4)), queen((3,6)),
    queen((4,1)), queen((5,3)), queen((6,5))}, {}, {size(6).}).
#pos(p12, {queen((1,3)), queen((2,6)), queen((3,2)),
    queen((4,5)), queen((5,1)), queen((6,4))}, {}, {size(6).}).
#pos(p13, {queen((1,4)), queen((2,1)), queen((3,5)),
    queen((4,2)), queen((5,6)), queen((6,3))}, {}, {size(6).}).
#pos(p14, {queen((1,5)), queen((2,3)), queen((3,1)),
    queen((4,6)), queen((5,4)), queen((6,2))}, {}, {size(6).}).

#modeb(2, queen(var(cell)), (positive)).
#modeb(1, same_row(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, same_col(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, same_diagonal(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, knight_move(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, touching(var(cell),var(cell)), (positive, symmetric, anti_reflexive)).
#modeb(1, corner(var(cell)), (positive)).
#modeb(1, dark(var(cell)), (positive)).
#maxv(2).
