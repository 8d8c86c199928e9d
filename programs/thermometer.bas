10 'A thermometer: use --device lcd --device thermometer
20 POKE #700,0,#38,#0C,1,#80,#80,#40
30 IF I2CW(#3E,#700,1,#701,3) ?"NO LCD"
40 IF I2CR(#48,#700,1,#710,2) ?"NO THERMOMETER":END
50 T=(PEEK(#710)<<8|PEEK(#711))/8*10/16
60 CLS:IF T<0 ?"-";
70 ?ABS(T)/10;".";ABS(T)%10;CHR$(#DF);"C"
80 R=I2CW(#3E,#704,3,#900,8)
90 WAIT 30:GOTO 40
