<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.layerbench.LayerBench</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <name>LayerBench</name>
  <summary>Find the backend that runs your layers fastest</summary>
  <summary xml:lang="de">Das schnellste Backend für Ihre Layer finden</summary>
  <summary xml:lang="zh-CN">找出运行各层最快的后端</summary>
  <description>
    <p>
      LayerBench times neural-network layers and whole models on oneDNN, Eigen, CUDA, ONNX Runtime, PyTorch and
      Keras. Every result is checked against a reference, and a winner is named only when it is statistically real.
    </p>
    <p>Open saved reports to compare machines, and export charts for a paper.</p>
  </description>
  <launchable type="desktop-id">layerbench.desktop</launchable>
  <provides>
    <binary>layerbench</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
