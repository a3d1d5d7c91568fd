autocmd BufNewFile,BufRead *.ncptl setfiletype ncptl
