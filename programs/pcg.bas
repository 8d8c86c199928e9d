1 'Animate the whole screen by changing one glyph
10 CLS
20 POKE #700,#18,#24,#42,#81,#81,#42,#24,#18
30 POKE #900,#E0:COPY #901,#900,767
40 T=PEEK(#700):COPY #700,#701,7:POKE #707,T
50 WAIT 4:GOTO 40
