<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridlens">
    <comment>gridlens scenario, lesson or exercise</comment>
    <comment xml:lang="zh_CN">gridlens 场景、课程或练习</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridlens"/>
    <glob pattern="*.gridlens"/>
  </mime-type>
</mime-info>
