% N-queens: place n queens on an n x n board so that none attacks another.
% After section 5.1 of T. Dreossi, "Exploring ILASP Through Logic Puzzles
% Modelling" (CILC 2023).

%@ piece queen(Row,Col) ♛

% The background only names things. What is allowed is left to be learned.
#const n = 4.
coord(1..n).

same_row(X,Y1,X,Y2) :- queen(X,Y1), queen(X,Y2), Y1 < Y2.
same_col(X1,Y,X2,Y) :- queen(X1,Y), queen(X2,Y), X1 < X2.
same_diagonal(X1,Y1,X2,Y2) :-
    queen(X1,Y1), queen(X2,Y2), X1 < X2, X2 - X1 = |Y2 - Y1|.

% Some answer set must hold a #pos example's first set, and none of its second.
#pos(p1, {queen(1,3)}, {queen(2,3)}).
#pos(p2, {queen(2,4), queen(3,1)}, {}).
#pos(p3, {queen(4,2)}, {queen(4,1), queen(3,3)}).

% No answer set may match a #neg example: a column, a diagonal, a row.
#neg(n1, {queen(2,3), queen(4,3)}, {}).
#neg(n2, {queen(1,1), queen(4,4)}, {}).
#neg(n3, {queen(2,1), queen(2,4)}, {}).

% The rules to choose from, each after its length. The shortest set wins.
1 ~ :- same_row(X1,Y1,X2,Y2).
1 ~ :- same_col(X1,Y1,X2,Y2).
1 ~ :- same_diagonal(X1,Y1,X2,Y2).

% Constraints only remove boards, so one of these must place the queens.
3 ~ 1 { queen(X,Y) : coord(Y) } 1 :- coord(X).
3 ~ 1 { queen(X,Y) : coord(X) } 1 :- coord(Y).
3 ~ n { queen(X,Y) : coord(X), coord(Y) } n.
