% Noise: learn which animals fly from notes that are not all right.
% An example with a penalty, as in `robin@2`, may be left uncovered at that cost.
% The score is the length of the rules plus the penalties paid, so a rule is
% only worth having if it saves more than it costs.

% The notes that are right.
#pos(robin@2, {flies}, {}, { bird. winged. small. }).
#pos(eagle@2, {flies}, {}, { bird. winged. }).
#pos(swan@2, {flies}, {}, { bird. winged. swims. }).
#pos(wren@2, {flies}, {}, { bird. winged. small. }).
#pos(duck@2, {flies}, {}, { bird. winged. swims. }).
#pos(bat@2, {flies}, {}, { mammal. winged. small. }).
#pos(fruit_bat@2, {flies}, {}, { mammal. winged. }).
#pos(ostrich@2, {}, {flies}, { bird. winged. heavy. }).
#pos(emu@2, {}, {flies}, { bird. winged. heavy. }).
#pos(penguin@2, {}, {flies}, { bird. winged. swims. heavy. }).
#pos(mouse@2, {}, {flies}, { mammal. small. }).
#pos(otter@2, {}, {flies}, { mammal. swims. }).
#pos(fox@2, {}, {flies}, { mammal. }).
#pos(cow@2, {}, {flies}, { mammal. heavy. }).

% Two slips. The first contradicts the note on the robin, so no hypothesis
% covers both. The second could be explained, by a rule that costs more than 2.
#pos(sparrow@2, {}, {flies}, { bird. winged. small. }).
#pos(seal@2, {flies}, {}, { mammal. swims. heavy. }).

#modeh(flies).
#modeb(1, bird).
#modeb(1, mammal).
#modeb(1, winged).
#modeb(1, small).
#modeb(1, heavy).
#modeb(1, swims).
