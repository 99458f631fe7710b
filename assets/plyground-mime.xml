<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-plyground">
    <comment>Plyground game</comment>
    <sub-class-of type="application/json"/>
    <icon name="plyground"/>
    <glob pattern="*.plyg"/>
  </mime-type>
</mime-info>
