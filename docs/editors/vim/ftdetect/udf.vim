autocmd BufRead,BufNewFile *.udf setfiletype udf
