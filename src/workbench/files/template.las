% Background: the facts and rules that are known already.
bird(tweety).
bird(pingu).
penguin(pingu).

% Examples: #pos(id, {what must hold}, {what must not}).
#pos(p1, {flies(tweety)}, {flies(pingu)}).

% The space: what the heads and bodies of learned rules may be made of.
#modeh(flies(var(animal))).
#modeb(1, bird(var(animal))).
#modeb(1, penguin(var(animal))).
#maxv(1).
