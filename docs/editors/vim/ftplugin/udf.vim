if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:-- commentstring=--\ %s expandtab shiftwidth=4 softtabstop=4 smartindent
let b:undo_ftplugin = 'setlocal com< cms< et< sw< sts< si<'
