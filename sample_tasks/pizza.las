% Preferences: learn what a customer likes from how they rank some pizzas.
% The result is weak constraints. They forbid nothing, but give each answer set
% a cost at each level; lower is better, and the highest level counts first.
% This task has no grid, so its answer sets are shown as tables.

spicy(chilli). spicy(salami).
cheese(mozzarella). cheese(gorgonzola). cheese(pecorino).
green(basil). green(rocket).

price(basil,1). price(chilli,1). price(rocket,2). price(mozzarella,2).
price(salami,3). price(pecorino,3). price(gorgonzola,4). price(truffle,9).

% An example names one pizza; its context holds the toppings.
#pos(margherita, {}, {}, { on(mozzarella). on(basil). }).
#pos(diavola, {}, {}, { on(mozzarella). on(salami). on(chilli). }).
#pos(arrabbiata, {}, {}, { on(chilli). }).
#pos(formaggi, {}, {}, { on(mozzarella). on(gorgonzola). on(pecorino). }).
#pos(tartufo, {}, {}, { on(truffle). on(rocket). }).
#pos(bianca, {}, {}, { on(pecorino). on(rocket). }).
#pos(verde, {}, {}, { on(rocket). on(basil). on(chilli). }).

% An ordering says that the first pizza is preferred to the second.
#brave_ordering(o1, margherita, bianca).
#brave_ordering(o2, bianca, formaggi).
#brave_ordering(o3, formaggi, tartufo).
#brave_ordering(o4, tartufo, arrabbiata).
#brave_ordering(o5, arrabbiata, verde).
#brave_ordering(o6, verde, diavola).

% #modeo gives the body literals of weak constraints.
#modeo(1, on(var(topping)), (positive)).
#modeo(1, spicy(var(topping))).
#modeo(1, cheese(var(topping))).
#modeo(1, green(var(topping))).
#modeo(1, price(var(topping),var(euros)), (positive)).

% A weight is 1, -1, or a price; there are two levels.
#weight(1).
#weight(-1).
#weight(euros).
#maxp(2).
#maxv(2).
